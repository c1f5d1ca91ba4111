"""The places that grading is called from. A `Host` runs these, so that the test's own process is never forked."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

from tiny import RIGHT, TASK

REPLIES = [RIGHT, "result = data"] * 3
STATUSES = ["pass", "fail"] * 3


def status(grader, reply):
    return grader.grade(TASK, reply).status


def from_threads(grader):
    with ThreadPoolExecutor(len(REPLIES)) as threads:
        return list(threads.map(lambda reply: status(grader, reply), REPLIES))


def from_asyncio(grader):
    async def main():
        in_the_loop = status(grader, REPLIES[0])
        return [in_the_loop, *await asyncio.gather(*(asyncio.to_thread(status, grader, each) for each in REPLIES[1:]))]

    return asyncio.run(main())


def from_daemonic_workers(grader):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return pool.starmap(status, [(grader, reply) for reply in REPLIES])


def from_both_sides_of_a_fork(grader):
    status(grader, RIGHT)
    child = os.fork()
    statuses = [status(grader, reply) for reply in REPLIES]
    if child == 0:
        grader.sandbox.close_idle()
        os._exit(statuses != STATUSES)
    return statuses if os.waitpid(child, 0)[1] == 0 else "the child's verdicts were wrong"


def from_a_thread_that_ends(grader):
    with ThreadPoolExecutor(1) as threads:
        return threads.submit(status, grader, RIGHT).result()


def from_a_new_environment(grader):
    from apigym.envs import NovelAPIEnv

    env = NovelAPIEnv(grader.suite.folder, knowledge="none", sandbox=grader.sandbox)
    env.reset(seed=0)
    return env.step(f"```python\n{RIGHT}\n```")[-1]["status"]


def leave_a_forked_copy():
    """Fork a process that holds what it inherited until it is killed. Returns its id."""
    child = multiprocessing.get_context("fork").Process(target=multiprocessing.Event().wait)
    child.start()
    return child.pid


def set_variable(name, value):
    os.environ[name] = value
