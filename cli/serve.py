"""`apigym serve mcp` and `apigym serve openenv`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from apigym.cli.display import notice
from apigym.cli.flags import add_command
from apigym.cli.options import RuleFlags, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import InputError
from apigym.extras import require_extra

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Serve episodes to an MCP agent or to OpenEnv.")


def mcp(
    rules: RuleFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    suite: SuiteArgument = "starter",
    out: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="The run's folder. It holds the references: keep it from the agent's reach."),
    ] = None,
    name: Annotated[str, typer.Option(help="What reports call the agent.")] = "mcp",
    samples: Annotated[int | None, typer.Option(help="Episodes for each task. Default: 1.")] = None,
) -> None:
    """Let an MCP agent play a suite over standard input and output, and store its episodes as a run."""
    require_extra("mcp", "mcp")

    from apigym.cache import digest
    from apigym.experiments import Experiment
    from apigym.integrations.mcp import serve
    from apigym.integrations.served_run import ServedRun

    plan = Experiment().overridden(
        suite=suite,
        select=selection.build(),
        samples=samples,
        agent="mcp",
        name=name,
        **rules.single(),
    )
    # The working folder is where a coding agent looks around.
    out = out or platformdirs.user_data_path("apigym") / "runs" / f"mcp-{digest(plan.model_dump(mode='json'))[:8]}"
    served = ServedRun(plan, out.expanduser(), sandbox.build())
    notice(f"Serving {len(served.tasks)} tasks of {served.suite.name} over MCP. See them with: apigym report {out}")
    serve(served)


def openenv(
    rules: RuleFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    suite: SuiteArgument = "starter",
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    token: Annotated[str | None, typer.Option(envvar="APIGYM_TOKEN", help="What clients must send.")] = None,
    max_sessions: Annotated[int, typer.Option(min=1, help="Sessions at once.")] = 256,
    idle_timeout: Annotated[float, typer.Option(help="Seconds after which a silent session is closed.")] = 600,
    reward: Annotated[str, typer.Option(help="binary, shaped, or file.py:name.")] = "binary",
    step_cost: Annotated[float, typer.Option(help="Taken from the reward for each step after the first.")] = 0.0,
    allow_weaker: Annotated[
        bool, typer.Option("--allow-weaker", help="Serve tasks that a test script grades, which a policy can cheat.")
    ] = False,
) -> None:
    """Serve concurrent episodes to OpenEnv clients, such as remote trainers."""
    from apigym.integrations.access import listen

    require_extra("openenv", "openenv")
    if not idle_timeout > 0:
        raise InputError(f"--idle-timeout must be above 0, not {idle_timeout}.")
    with listen(host, port, token) as listener:
        from apigym.envs import NovelAPIEnv
        from apigym.envs.rewards import refuse_weaker
        from apigym.experiments import Arm
        from apigym.experiments.provenance import prepare
        from apigym.records import from_settings
        from apigym.tasks.suite import read_suite

        arm, chosen = from_settings(Arm, **rules.single()), sandbox.build()
        settings = {"select": selection.build(), "reward": reward, "step_cost": step_cost, **arm.rules}
        make_env = partial(NovelAPIEnv, read_suite(suite), sandbox=chosen, **settings)
        env = make_env()
        if not allow_weaker:
            refuse_weaker(env.tasks)
        # Clients give up on a reply long before an install ends.
        prepare(env.suite, env.tasks, [arm], 1, chosen)

        from apigym.integrations.openenv import serve

        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        notice(f"Serving {len(env.tasks)} tasks of {env.suite.name} at {address}")
        serve(make_env, listener, token, max_sessions, idle_timeout)


add_command(app, mcp)
add_command(app, openenv)
