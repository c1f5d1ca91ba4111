# Model-written examples and prose for the suite's anyio APIs.

- api: anyio.as_completed
  mechanism: >-
    Enter it with `async with`, and loop with `async for` over what it gives. Each item is the handle of a finished
    task, whose result is `return_value`. Leaving the block cancels whatever is still running.

- api: anyio.Future
  mechanism: >-
    Finish it by assigning to `return_value`, or fail it by assigning to `exception`. Awaiting it gives the value.
    `await wait()` only waits, after which `exception` is the error or None, and `return_value` can be read if there was
    no error.
