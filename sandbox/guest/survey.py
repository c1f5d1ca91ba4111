def perform(job, emit):
    pass
