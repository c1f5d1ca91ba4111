# GRPO in verl 0.9, on the rows of `apigym export --format verl`, with or without tools:
#   python -m verl.trainer.main_ppo --config-dir examples --config-name verl_grpo
# The model and the sizes are a place to start, and aren't tuned.
defaults:
  - ppo_trainer
  - _self_

data:
  train_files: train.parquet
  val_files: ${data.train_files}  # verl demands some. For held-out ones, export with --split test --held-out.
  train_batch_size: 16
  max_prompt_length: 2048
  max_response_length: 4096  # all replies and observations of an episode
  filter_overlong_prompts: true

actor_rollout_ref:
  model:
    path: Qwen/Qwen2.5-Coder-1.5B-Instruct
  actor:
    ppo_mini_batch_size: 16
    use_dynamic_bsz: true
    use_kl_loss: true
  rollout:
    name: vllm
    n: 8
    tensor_model_parallel_size: 1
    agent:
      agent_loop_config_path: examples/verl_agent_loop.yaml  # on several nodes, give the full path
      num_workers: 2  # each has its own sandboxes and search indexes

algorithm:
  adv_estimator: grpo

# For rows of one reply. The agent loop scores its own episodes.
reward:
  num_workers: 2
  custom_reward_function:
    path: pkg://apigym.integrations.verl
    name: compute_score
    reward_kwargs:
      reward: shaped

trainer:
  project_name: apigym
  experiment_name: grpo
  logger: [console]
  n_gpus_per_node: 1
  total_epochs: 3
  save_freq: 20
  val_before_train: false
  v1:
    # Logs the pass rate, labels, steps and hit rate of every step, under apigym/.
    sampler:
      custom_sampler:
        path: pkg://apigym.integrations.verl_sampler
        name: logging_sampler
      sampler_kwargs:
        filter_groups: ${algorithm.filter_groups}
        sync_refill_failed_groups: ${trainer.v1.sampler.sync_refill_failed_groups}
        train_batch_size: ${data.train_batch_size}
