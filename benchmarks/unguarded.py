"""Run answers as a harness without isolation or grading does. It runs in a library environment, for speed.py.

unguarded.py run PROGRAM...   Run the programs in this interpreter. The exit code is 1 if one raises.
unguarded.py fork MODULE...   Import the modules. Then run each input line, a JSON list of programs, in a fork.
"""

import gc
import json
import os
import sys


def run(programs: list[str]) -> int:
    try:
        for program in programs:
            exec(program, {"__name__": "__main__"})
    except Exception:
        return 1
    return 0


def fork(modules: list[str]) -> int:
    for module in modules:
        __import__(module)
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            os.close(1)
            os._exit(run(json.loads(line)))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit({"run": run, "fork": fork}[sys.argv[1]](sys.argv[2:]))
