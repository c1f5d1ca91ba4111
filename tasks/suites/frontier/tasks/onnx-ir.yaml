# Model-written tasks on onnx-ir: an easy one and a harder one for each API.

- id: onnx-ir-swap-two-weight-names
  environment: onnx-ir
  api: onnx_ir.convenience.rename_values
  difficulty: easy
  release: "0.2.1"
  release_date: 2026-04-20
  description: >-
    Give each of the values in `chosen` the name at its position in `names`, with the library's helper that does so for
    several at once. Initializers may trade names with each other.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    chosen, names = [w1, w2], ["w2", "w1"]
  reference: |
    ir.convenience.rename_values(chosen, names)
  observe: |
    shapes = {name: value.const_value.shape.numpy() for name, value in graph.initializers.items()}
    shapes, [x.name, w1.name, w2.name]
  scenarios:
    - given: chosen, names = [x, w2], ["tokens", "head"]

- id: onnx-ir-number-weights-by-size
  environment: onnx-ir
  api: onnx_ir.convenience.rename_values
  difficulty: medium
  release: "0.2.1"
  release_date: 2026-04-20
  description: >-
    Name the initializers of `graph` `prefix` followed by 1, 2 and so on, from the one with the most elements to the one
    with the fewest, and by their old names on a tie. The new names may be in use among them now, so use the library's
    helper that changes several names at once.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    prefix = "w"
  reference: |
    weights = sorted(graph.initializers.values(), key=lambda value: (-value.const_value.size, value.name))
    ir.convenience.rename_values(weights, [f"{prefix}{number}" for number, _ in enumerate(weights, start=1)])
  observe: |
    shapes = {name: value.const_value.shape.numpy() for name, value in graph.initializers.items()}
    shapes, [x.name, w1.name, w2.name]
  scenarios:
    - given: prefix = "p"
    - given: graph.register_initializer(ir.val("bias", const_value=ir.tensor(np.ones(16, np.float32))))

- id: onnx-ir-split-a-weight-over-devices
  environment: onnx-ir
  api: onnx_ir.Node.shard
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    With the node's own method for tensor parallelism, record on `down` that under `mesh` its input `w2` is split along
    its columns into equal parts, one for each of the device numbers in `devices`.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    devices = [0, 1]
  reference: |
    down.shard(w2, configuration=mesh, axis=1, num_shards=len(devices), device_indices=devices)
  observe: |
    [
        (node.name, spec.value.name, spec.device, part.axis % 2, part.simple_shardings[0].num_shards)
        for node in graph for placed in node.device_configurations
        for spec in placed.sharding_specs for part in spec.sharded_dims
    ]
  scenarios:
    - given: devices = [1, 2, 3]

- id: onnx-ir-column-then-row-parallel
  environment: onnx-ir
  api: onnx_ir.Node.shard
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    Annotate the MatMul nodes of `graph` for tensor parallelism under `mesh`, with the nodes' own method for it. The
    weight, which is the second input, is split into equal parts, one for each of the device numbers in `devices`: along
    axis 1 in the first MatMul, axis 0 in the second, and so on in turn. Leave a node unannotated if that axis isn't
    divisible so, though it still takes its turn.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    devices = [0, 1]
  reference: |
    import itertools
    products = [node for node in graph if node.op_type == "MatMul"]
    for node, axis in zip(products, itertools.cycle([1, 0])):
        weight = node.inputs[1]
        if weight.const_value.shape[axis] % len(devices) == 0:
            node.shard(weight, configuration=mesh, axis=axis, num_shards=len(devices), device_indices=devices)
  observe: |
    [
        (node.name, spec.value.name, spec.device, part.axis % 2, part.simple_shardings[0].num_shards)
        for node in graph for placed in node.device_configurations
        for spec in placed.sharding_specs for part in spec.sharded_dims
    ]
  scenarios:
    - given: devices = [0, 1, 2, 3]
    - given: |
        graph.append(ir.node("MatMul", [x, w2], name="head"))
        devices = [1, 2, 3]

- id: onnx-ir-how-an-input-is-split
  environment: onnx-ir
  api: onnx_ir.Node.sharding_of
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    With the node's own look-up, store in `result` the tuple of the specs that `node` holds for how `value` is split,
    over all device configurations.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    pair = model.add_device_configuration("pair", num_devices=2)
    up.shard(w1, configuration=mesh, axis=1, num_shards=4, device_indices=[0, 1, 2, 3])
    up.shard(w1, configuration=pair, axis=0, num_shards=2, device_indices=[0, 1])
    down.shard(w2, configuration=mesh, axis=0, num_shards=2, device_indices=[2, 3])
    node, value = up, w1
  reference: |
    result = node.sharding_of(value)
  observe: |
    [(spec.value.name, spec.device) for spec in result]
  scenarios:
    - given: node, value = down, w2
    - given: value = x

- id: onnx-ir-inputs-that-a-device-holds
  environment: onnx-ir
  api: onnx_ir.Node.sharding_of
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    Use the nodes' own look-up of the specs for how one value is split. Store in `result` a list of `(node name, input
    name)` tuples, in the order of `graph` and of each node's inputs, for the inputs that have a part on the device
    number `device` under any configuration.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    pair = model.add_device_configuration("pair", num_devices=2)
    up.shard(w1, configuration=mesh, axis=1, num_shards=4, device_indices=[0, 1, 2, 3])
    up.shard(w1, configuration=pair, axis=0, num_shards=2, device_indices=[0, 1])
    down.shard(w2, configuration=mesh, axis=0, num_shards=2, device_indices=[2, 3])
    device = 2
  reference: |
    result = [
        (node.name, value.name)
        for node in graph
        for value in node.inputs
        if any(device in spec.device for spec in node.sharding_of(value))
    ]
  observe: result
  scenarios:
    - given: device = 0
    - given: device = 5

- id: onnx-ir-place-a-node-whole
  environment: onnx-ir
  api: onnx_ir.Node.set_pipeline_stage
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    For pipeline parallelism under `mesh`, put the whole node `act` in the stage numbered `number`, with the node's own
    method. No tensor is split.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    number = 1
  reference: |
    act.set_pipeline_stage(mesh, number)
  observe: |
    [[(each.configuration.name, each.pipeline_stage) for each in node.device_configurations] for node in graph]
  scenarios:
    - given: number = 0

- id: onnx-ir-cut-a-graph-into-stages
  environment: onnx-ir
  api: onnx_ir.Node.set_pipeline_stage
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    Assign every node of `graph` to a stage for pipeline parallelism under `mesh`, with the nodes' own method. Stages
    are numbered from 0 in the graph's order, and a new one begins after each node that is named in `cuts`.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = model.add_device_configuration("mesh", num_devices=4)
    cuts = {"act"}
  reference: |
    stage = 0
    for node in graph:
        node.set_pipeline_stage(mesh, stage)
        if node.name in cuts:
            stage += 1
  observe: |
    [[(each.configuration.name, each.pipeline_stage) for each in node.device_configurations] for node in graph]
  scenarios:
    - given: cuts = {"up", "act", "down"}
    - given: cuts = set()

- id: onnx-ir-declare-the-accelerators
  environment: onnx-ir
  api: onnx_ir.Model.add_device_configuration
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    With the model's own method, declare on `model` a multi-device set-up called `title`, made up of the devices that
    are named in `cards`.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    title, cards = "pair", ["CUDA:0", "CUDA:1"]
  reference: |
    model.add_device_configuration(title, device_names=cards)
  observe: |
    [(each.name, each.num_devices, each.device_names) for each in model.device_configurations]
  scenarios:
    - given: title, cards = "mixed", ["CPU", "NPU", "CUDA:0"]

- id: onnx-ir-declare-each-deployment
  environment: onnx-ir
  api: onnx_ir.Model.add_device_configuration
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    `targets` maps the names of multi-device set-ups to either a list of their devices' names or just a count of unnamed
    devices. Declare them on `model` in that order, with the model's own method. Skip those with fewer than two devices.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    targets = {"pod": 8, "laptop": ["CPU"], "desk": ["CUDA:0", "CUDA:1"]}
  reference: |
    for title, devices in targets.items():
        count, names = (devices, ()) if isinstance(devices, int) else (len(devices), devices)
        if count >= 2:
            model.add_device_configuration(title, num_devices=count, device_names=names)
  observe: |
    [(each.name, each.num_devices, each.device_names) for each in model.device_configurations]
  scenarios:
    - given: |
        targets = {"none": [], "one": 1, "two": 2}

- id: onnx-ir-retire-a-deployment
  environment: onnx-ir
  api: onnx_ir.Model.remove_device_configuration
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    With one call of a method of `model`, take away the multi-device set-up called `title`, along with every annotation
    that the nodes have for it.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = ir.ModelConfiguration(name="mesh", num_devices=4)
    pair = ir.ModelConfiguration(name="pair", num_devices=2)
    model.device_configurations = (mesh, pair)
    up.set_pipeline_stage(mesh, 0)
    up.set_pipeline_stage(pair, 0)
    down.set_pipeline_stage(mesh, 3)
    title = "mesh"
  reference: |
    model.remove_device_configuration(title, cascade=True)
  observe: |
    kept = [each.name for each in model.device_configurations]
    kept, [[each.configuration.name for each in node.device_configurations] for node in graph]
  scenarios:
    - given: title = "pair"

- id: onnx-ir-keep-deployments-that-fit
  environment: onnx-ir
  api: onnx_ir.Model.remove_device_configuration
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-08-11
  description: >-
    The target machine has `available` devices. With the model's own method, take from `model` each multi-device set-up
    that needs more, along with every annotation that the nodes have for it. Store in `result` the sorted list of the
    names of those taken away.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    mesh = ir.ModelConfiguration(name="mesh", num_devices=4)
    pair = ir.ModelConfiguration(name="pair", num_devices=2)
    model.device_configurations = (mesh, pair)
    up.set_pipeline_stage(mesh, 0)
    up.set_pipeline_stage(pair, 0)
    down.set_pipeline_stage(mesh, 3)
    available = 2
  reference: |
    result = sorted(each.name for each in model.device_configurations if each.num_devices > available)
    for title in result:
        model.remove_device_configuration(title, cascade=True)
  observe: |
    kept = [each.name for each in model.device_configurations]
    result, kept, [[each.configuration.name for each in node.device_configurations] for node in graph]
  scenarios:
    - given: available, model.device_configurations = 1, (pair, mesh)
    - given: available = 4

- id: onnx-ir-trace-what-a-pass-does
  environment: onnx-ir
  api: onnx_ir.journaling.Journal.entries
  difficulty: easy
  release: "0.1.16"
  release_date: 2026-02-09
  description: >-
    The library can record every operation on IR objects while some code runs. Call `rewrite()` under that recorder, and
    store in `result` the list of the names that it gives the operations, in order.
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    def rewrite():
        act.op_type = "Gelu"
        act.name = "gelu"
        w1.name = "proj"
  reference: |
    from onnx_ir.journaling import Journal
    with Journal() as log:
        rewrite()
    result = [entry.operation for entry in log.entries]
  observe: result
  scenarios:
    - given: |
        def rewrite():
            graph.append(ir.node("Neg", [x], name="flip"))
            up.name = "first"
            down.name = "last"

- id: onnx-ir-count-edits-by-kind-of-object
  environment: onnx-ir
  api: onnx_ir.journaling.Journal.entries
  difficulty: medium
  release: "0.1.16"
  release_date: 2026-02-09
  description: >-
    The library can record every operation on IR objects while some code runs. Call `rewrite()` under that recorder.
    Store in `result` a dict from the name of each class to the number of operations on its objects, leaving out those
    that the recorder calls "init".
  context: |
    import numpy as np
    import onnx_ir as ir
    x = ir.val("x", ir.DataType.FLOAT, [8, 4])
    w1 = ir.val("w1", const_value=ir.tensor(np.ones((4, 4), np.float32)))
    w2 = ir.val("w2", const_value=ir.tensor(np.ones((4, 6), np.float16)))
    up = ir.node("MatMul", [x, w1], name="up")
    act = ir.node("Relu", up.outputs, name="act")
    down = ir.node("MatMul", [act.outputs[0], w2], name="down")
    graph = ir.Graph([x], down.outputs, nodes=[up, act, down], initializers=[w1, w2], opset_imports={"": 21})
    model = ir.Model(graph, ir_version=11)
    def rewrite():
        act.op_type = "Gelu"
        act.name = "gelu"
        w1.name = "proj"
  reference: |
    from onnx_ir.journaling import Journal
    with Journal() as log:
        rewrite()
    edited = [entry.class_name for entry in log.entries if entry.operation != "init"]
    result = {name: edited.count(name) for name in edited}
  observe: result
  scenarios:
    - given: |
        def rewrite():
            graph.append(ir.node("Neg", [x], name="flip"))
            up.name = "first"
            down.name = "last"
    - given: |
        def rewrite():
            ir.val("unused")

- id: onnx-ir-describe-an-operator
  environment: onnx-ir
  api: onnx_ir.schemas.OpSignature.from_op_schema
  difficulty: easy
  release: "0.1.16"
  release_date: 2026-02-09
  description: >-
    Convert `definition`, ONNX's own record of an operator, to the object with which the IR library describes an
    operator's parameters and outputs. Store that in `result`.
  context: |
    import onnx
    import onnx_ir as ir
    definition = onnx.defs.get_schema("Gemm", 13)
  reference: |
    result = ir.schemas.OpSignature.from_op_schema(definition)
  observe: |
    (result.name, [each.name for each in result.inputs], sorted(each.name for each in result.attributes))
  scenarios:
    - given: definition = onnx.defs.get_schema("Clip", 11)

- id: onnx-ir-what-an-operator-requires
  environment: onnx-ir
  api: onnx_ir.schemas.OpSignature.from_op_schema
  difficulty: medium
  release: "0.1.16"
  release_date: 2026-02-09
  description: >-
    Define `needs(op_type, opset)`. It converts ONNX's record of that operator, from `onnx.defs.get_schema`, to the
    object with which the IR library describes an operator's parameters. From that it returns a tuple of the list of the
    names of the required inputs, in order, and the sorted list of those of the required attributes.
  context: |
    import onnx
    import onnx_ir as ir
  reference: |
    def needs(op_type, opset):
        signature = ir.schemas.OpSignature.from_op_schema(onnx.defs.get_schema(op_type, opset))
        inputs = [each.name for each in signature.inputs if each.required]
        return inputs, sorted(each.name for each in signature.attributes if each.required)
  observe: needs("Gemm", 13)
  scenarios:
    - observe: |
        [needs("Gemm", 9), needs("Cast", 19), needs("Scan", 16), needs("Slice", 1)]
