"""The code that runs inside the sandbox. It uses the standard library alone and runs on Python 3.7 and later."""
