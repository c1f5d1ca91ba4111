# Model-written examples and prose for the onnx-ir APIs of the suite.

- api: onnx_ir.Node.sharding_of
  mechanism: >-
    A spec's `device` is the tuple of the numbers of the devices that hold its parts.

- api: onnx_ir.journaling.Journal.entries
  mechanism: >-
    A journal records while it is open as a context manager. Each entry has the `operation`, and the `class_name` of the
    object that it was done to.
  examples:
    - |
      import onnx_ir as ir
      from onnx_ir.journaling import Journal

      value = ir.val("old")
      with Journal() as journal:
          value.name = "new"
      print([(entry.class_name, entry.operation) for entry in journal.entries])

- api: onnx_ir.schemas.OpSignature.from_op_schema
  mechanism: >-
    The result lists its parameters in `inputs` and `attributes`. Each has a `name`, and says whether it is `required`.
