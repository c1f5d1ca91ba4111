# Model-written tasks on scikit-learn: an easy, a medium and a hard one for each API.

- id: scikit-learn-agreement-for-every-cutoff
  environment: scikit-learn
  api: sklearn.metrics.metric_at_thresholds
  difficulty: easy
  release: "1.9.0"
  release_date: 2026-06-02
  description: >-
    Cases are flagged when their score is at least some cutoff. With one scikit-learn call and no loop, work out Cohen's
    kappa between the flags and `truth` for each distinct value of `scores` as the cutoff. Store in `result` a dict from
    cutoff to kappa, as floats.
  context: |
    import numpy as np
    from sklearn import metrics
    truth = np.array([0, 1, 0, 1, 1])
    scores = np.array([0.2, 0.9, 0.6, 0.6, 0.4])
  reference: |
    kappas, cutoffs = metrics.metric_at_thresholds(truth, scores, metrics.cohen_kappa_score)
    result = dict(zip(cutoffs.tolist(), kappas.tolist()))
  observe: result
  scenarios:
    - given: truth, scores = np.array([1, 0, 0, 1]), np.array([3.0, -1.0, 0.5, 2.0])
    - given: truth = 1 - truth
    - given: truth, scores = np.array([0, 1, 1, 0, 0, 1, 0]), np.array([0.0, 0.0, 2.0, 2.0, -1.5, 2.0, 0.0])

- id: scikit-learn-cheapest-fraud-cutoff
  environment: scikit-learn
  api: sklearn.metrics.metric_at_thresholds
  difficulty: medium
  release: "1.9.0"
  release_date: 2026-06-02
  description: >-
    Payments are blocked when their `risk` is at least some cutoff, which must be one of the values of `risk`. Blocking
    an honest payment costs `annoyance`, and letting one through that is "fraud" in `outcome` costs `loss`. Have
    scikit-learn evaluate the total cost at every cutoff in one call, with no loop of your own. Store in `result` a
    tuple of the cheapest cutoff (the highest, on a tie) and its cost, as floats. If blocking nothing costs no more than
    that, store None and the cost of blocking nothing.
  context: |
    import numpy as np
    from sklearn import metrics
    outcome = np.array(["ok", "fraud", "ok", "ok", "fraud", "ok"])
    risk = np.array([0.9, 0.8, 0.5, 0.4, 0.3, 0.1])
    annoyance, loss = 2.0, 5.0
  reference: |
    def cost(fraud, blocked):
        return annoyance * np.sum(blocked > fraud) + loss * np.sum(blocked < fraud)

    fraud = (outcome == "fraud").astype(int)
    costs, cutoffs = metrics.metric_at_thresholds(fraud, risk, cost)
    best, idle = np.argmin(costs), float(loss * fraud.sum())
    result = (float(cutoffs[best]), float(costs[best])) if costs[best] < idle else (None, idle)
  observe: result
  scenarios:
    - given: loss = 4.0
    - given: loss = 2.0
    - given: |
        outcome = np.array(["fraud", "ok", "ok", "fraud", "ok", "fraud"])
        risk, annoyance, loss = np.array([0.0, -1.0, 0.0, 3.0, 3.0, 0.0]), 0.5, 0.75
    - given: annoyance = 0.0

- id: scikit-learn-per-clinic-referral-rules
  environment: scikit-learn
  api: sklearn.metrics.metric_at_thresholds
  difficulty: hard
  release: "1.9.0"
  release_date: 2026-06-02
  description: >-
    Define `rules(clinic, sick, score, floor, share)` for three arrays with an entry for each patient, where `sick` is 0
    or 1 and every clinic has both. A clinic refers the patients whose score is at least its cutoff, which must be one
    of its own scores. A cutoff is allowed if at least the fraction `floor` of those referred are sick, and at most the
    fraction `share` of the clinic's patients are referred. Have scikit-learn evaluate functions of your choice at all
    of a clinic's cutoffs, with no loop over cutoffs of your own. Return a dict from each clinic to a tuple of the
    allowed cutoff that refers the most sick patients (the highest, on a tie) and the fraction of its sick patients that
    are then referred, or to None if no cutoff is allowed.
  context: |
    import numpy as np
    from sklearn import metrics
    clinic = np.array(list("aabababab"))
    sick = np.array([1, 0, 0, 1, 1, 0, 0, 1, 1])
    score = np.array([9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0])
  reference: |
    def rules(clinic, sick, score, floor, share):
        def tally(truth, referred):
            return np.sum(truth * referred), np.sum(referred)

        chosen = {}
        for name in np.unique(clinic).tolist():
            own = clinic == name
            tallies, cutoffs = metrics.metric_at_thresholds(sick[own], score[own], tally)
            allowed = [
                (found, cutoff)
                for (found, referred), cutoff in zip(tallies, cutoffs)
                if found / referred >= floor and referred / own.sum() <= share
            ]
            chosen[name] = (max(allowed)[1], max(allowed)[0] / sick[own].sum()) if allowed else None
        return chosen
  observe: rules(clinic, sick, score, 0.5, 0.8)
  scenarios:
    - observe: (rules(clinic, sick, score, 0.6, 1.0), rules(clinic, sick, score, 0.0, 0.5))
    - given: score = np.array([5.0, 5.0, 1.0, 5.0, 2.0, 1.0, 2.0, 3.0, 4.0])
    - given: |
        clinic = np.array(list("zzzzyyyyxx"))
        sick = np.array([0, 1, 0, 1, 1, 0, 0, 0, 0, 1])
        score = np.array([1.0, 0.0, -1.0, -2.0, 7.0, 6.0, 5.0, 4.0, 3.0, 3.0])
      observe: |
        limits = [(0.5, 0.5), (0.0, 0.25), (0.25, 1.0), (1.0, 1.0)]
        [rules(clinic, sick, score, floor, share) for floor, share in limits]
  equivalent_mutants:
    - mutant: "drop unique of clinic"
      reason: A clinic that comes up again gets the same entry again.

- id: scikit-learn-one-split-on-district-codes
  environment: scikit-learn
  api: sklearn.tree.DecisionTreeRegressor
  parameters: [categorical_features]
  difficulty: easy
  release: "1.10.0"
  release_date: 2026-12-09
  description: >-
    The first column of `homes` is a district code whose order means nothing, and the second is a floor area. Store in
    `model` a scikit-learn tree with a single split, fitted to predict `rent` from `homes` as it is, that can send any
    set of districts to one side.
  context: |
    import numpy as np
    homes = np.array([[0, 50], [1, 52], [2, 48], [3, 51], [0, 70], [1, 45], [2, 66], [3, 60]])
    rent = np.array([900.0, 400, 950, 420, 1000, 380, 990, 450])
  reference: |
    from sklearn.tree import DecisionTreeRegressor

    model = DecisionTreeRegressor(max_depth=1, categorical_features=[0]).fit(homes, rent)
  observe: model.predict(homes)
  scenarios:
    - given: rent = np.array([300.0, 800, 820, 310, 330, 790, 850, 350])
    - given: rent = homes[:, 1] * 10.0
    - given: rent = np.array([500.0, 100, 520, 560, 540, 130, 510, 590])
      observe: (model.predict(np.array([[1, 99], [3, 10], [0, 45]])), model.get_n_leaves())

- id: scikit-learn-group-carriers-into-tiers
  environment: scikit-learn
  api: sklearn.tree.DecisionTreeRegressor
  parameters: [categorical_features]
  difficulty: medium
  release: "1.10.0"
  release_date: 2026-12-09
  description: >-
    `parcels` lists `(carrier, days in transit)`, with None for parcels still on their way, which are ignored. Fit one
    scikit-learn regression tree with at most `tiers` leaves (2 or more), grown best split first, to predict the days
    from the carrier alone, as a single column in which any set of carriers can go to one side of a split. Store in
    `result` a list with a tuple for each leaf, fastest first: the sorted list of its carriers and its predicted days.
  context: |
    import numpy as np
    parcels = [("ace", 2), ("bee", 9), ("cab", 3), ("dhow", 5), ("ace", 1), ("elk", 10), ("dhow", 6), ("fox", None)]
    tiers = 3
  reference: |
    from sklearn.tree import DecisionTreeRegressor

    done = [parcel for parcel in parcels if parcel[1] is not None]
    names, codes = np.unique([carrier for carrier, _ in done], return_inverse=True)
    tree = DecisionTreeRegressor(max_leaf_nodes=tiers, categorical_features=[0])
    tree.fit(codes[:, None], [days for _, days in done])
    leaves = {}
    for name, days in zip(names.tolist(), tree.predict(np.arange(len(names))[:, None]).tolist()):
        leaves.setdefault(days, []).append(name)
    result = [(leaves[days], days) for days in sorted(leaves)]
  observe: result
  scenarios:
    - given: tiers = 2
    - given: parcels += [("fox", 0), ("bee", None), ("cab", 30), ("gnu", 17)]
    - given: parcels, tiers = [("zip", 0), ("yak", 7), ("ark", 30), ("zip", 0), ("yak", 4), ("yak", 4), ("owl", 5)], 3
    - given: tiers = 8

- id: scikit-learn-boost-stumps-on-records
  environment: scikit-learn
  api: sklearn.tree.DecisionTreeRegressor
  parameters: [categorical_features]
  difficulty: hard
  release: "1.10.0"
  release_date: 2026-12-09
  description: >-
    Define `boost(records, targets, rounds, rate)`. `records` is a list of dicts with the same keys, in any order. A key
    holds either numbers or unordered text labels. Start by predicting the mean target. In each round, fit a
    single-split scikit-learn regression tree to the residuals, with one column for each key and with any set of a key's
    labels able to go to one side, and add `rate` times its prediction. There are no ties between splits. Return a
    function that maps a list of such records, with known labels, to a list of predictions.
  context: |
    import numpy as np
    records = [{"cut": cut, "size": size} for cut, size in zip("abcdabcd", [1.0, 2.5, 2.0, 4.0, 5.0, 3.0, 7.0, 0.5])]
    targets = [20.0, 4.0, 23.0, 9.5, 31.0, 6.0, 37.0, 1.0]
  reference: |
    from sklearn.tree import DecisionTreeRegressor

    def boost(records, targets, rounds, rate):
        keys = list(records[0])
        is_text = [isinstance(records[0][key], str) for key in keys]

        def matrix(rows):
            return np.array([[row[key] for key in keys] for row in rows])

        def predict(rows):
            steps = sum((stump.predict(matrix(rows)) for stump in stumps), np.zeros(len(rows)))
            return (np.mean(targets) + rate * steps).tolist()

        stumps = []
        for _ in range(rounds):
            stump = DecisionTreeRegressor(max_depth=1, categorical_features=is_text)
            stumps.append(stump.fit(matrix(records), np.subtract(targets, predict(records))))
        return predict
  observe: boost(records, targets, 3, 0.7)(records)
  scenarios:
    - observe: |
        boost(records, targets, 2, 1.0)([{"size": 9.0, "cut": "d"}, {"cut": "c", "size": 0.0}])
    - given: |
        records = [{"shop": shop, **row} for shop, row in zip("xyzzyxzy", records)]
      observe: boost(records, [3.0, 50.0, 11.0, 7.0, 64.0, 2.0, 19.0, 41.0], 2, 0.5)(records[::-1])
    - given: |
        records = [{"size": int(2 * row["size"]), "cut": row["cut"]} for row in records[:3]] + [
            {"cut": row["cut"], "size": int(2 * row["size"])} for row in records[3:]
        ]
      observe: |
        models = [boost(records, targets, 3, 0.5), boost(records, targets, 0, 0.5), boost(records[:1], [4.0], 1, 1.0)]
        (models[0](records[3:]), models[1](records[:2]), models[2](records[:1]))

- id: scikit-learn-keep-pretrained-scaling
  environment: scikit-learn
  api: sklearn.frozen.FrozenEstimator
  difficulty: easy
  release: "1.6.0"
  release_date: 2024-12-09
  description: >-
    `scaler` was fitted on a large reference sample. Store in `pipeline` an unfitted scikit-learn Pipeline of that
    scaler and then `Ridge()`, such that fitting the pipeline, or a clone of it, leaves the scaling as it is. Use the
    wrapper that scikit-learn has for this, not a function or class of your own.
  context: |
    import numpy as np
    from sklearn.base import clone
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    scaler = StandardScaler().fit([[0.0], [10.0], [20.0]])
    x, y = np.array([[1.0], [2.0], [4.0]]), np.array([2.0, 3.0, 9.0])
  reference: |
    from sklearn.frozen import FrozenEstimator

    pipeline = make_pipeline(FrozenEstimator(scaler), Ridge())
  observe: clone(pipeline).fit(x, y).predict(x)
  scenarios:
    - given: scaler = StandardScaler().fit([[1.0], [1.5]])
    - given: x = x * 7
    - observe: |
        fitted_before = hasattr(pipeline[-1], "coef_")
        pipeline.fit(x, y)
        (fitted_before, len(pipeline), pipeline.predict(x), pipeline[:-1].transform(x), scaler.mean_)

- id: scikit-learn-blend-legacy-and-new-models
  environment: scikit-learn
  api: sklearn.frozen.FrozenEstimator
  difficulty: medium
  release: "1.6.0"
  release_date: 2024-12-09
  description: >-
    `members` lists `(name, regressor, weight)`. Those whose names match one of the shell-style patterns in `pinned` are
    fitted already, and must keep what they have learnt: use the wrapper that scikit-learn has for this. The others are
    to be fitted afresh on `x` and `y`. Store in `blend` a fitted VotingRegressor of the members with a positive weight,
    under their names and weights, in order.
  context: |
    import numpy as np
    from sklearn.ensemble import VotingRegressor
    from sklearn.linear_model import LinearRegression, Ridge
    x, y = np.array([[0.0], [1.0], [2.0], [3.0]]), np.array([1.0, 2.0, 2.0, 5.0])
    members = [("v1-line", LinearRegression().fit(x, 10 - y), 1), ("fresh", Ridge(), 3), ("retired", Ridge(9.0), 0)]
    pinned = ["v1-*"]
  reference: |
    from fnmatch import fnmatchcase
    from sklearn.frozen import FrozenEstimator

    models, weights = [], []
    for name, model, weight in members:
        if weight > 0:
            models.append((name, FrozenEstimator(model) if any(fnmatchcase(name, each) for each in pinned) else model))
            weights.append(weight)
    blend = VotingRegressor(models, weights=weights).fit(x, y)
  observe: (blend.predict(x), [name for name, _ in blend.estimators])
  scenarios:
    - given: |
        members = [("b", Ridge().fit(x, -y), 1), ("v1-off", Ridge().fit(x, y), 0), ("v1-a", Ridge().fit(x, y**2), 2)]
    - given: |
        members.append(("old-v1-copy", Ridge().fit(x, -3 * y), 4))
        pinned = ["*copy", "v?-line"]
    - given: |
        members = [
            (name, Ridge().fit(x, y * at - 4), weight)
            for at, (name, weight) in enumerate([("z.1", 0.5), ("zx1", 2), ("b", -1), ("a7", 0.25), ("a77", 1)])
        ]
        pinned = ["z.1", "[ab]?"]
    - given: pinned = []

- id: scikit-learn-how-many-steps-to-retrain
  environment: scikit-learn
  api: sklearn.frozen.FrozenEstimator
  difficulty: hard
  release: "1.6.0"
  release_date: 2024-12-09
  description: >-
    Define `adapt(pipeline, x, y, folds)` for a fitted regression Pipeline and new data. For each k from 0 to the number
    of steps, consider keeping the first k steps as they were fitted, with the wrapper that scikit-learn has for this,
    and refitting the rest. Its error is the mean, over an unshuffled `folds`-fold cross-validation on the new data, of
    the mean absolute error. Return a tuple of the list of errors by k, rounded to 6 decimals, and the Pipeline for the
    lowest (the largest k, on a tie), with the same step names, fitted on all the new data. Leave `pipeline` unchanged.
  context: |
    import numpy as np
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler
    old = np.arange(0.0, 40.0, 2.0)[:, None]
    pipeline = Pipeline([("scale", StandardScaler()), ("fit", Ridge())]).fit(old, 2 * old[:, 0])
    x = np.array([[3.0], [9.0], [1.0], [7.0], [5.0], [11.0]])
    y = np.array([16.0, 27.0, 13.0, 25.0, 19.0, 33.0])
  reference: |
    from sklearn.base import clone
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import cross_val_score

    def adapt(pipeline, x, y, folds):
        def keeping(count):
            steps = enumerate(pipeline.steps)
            return Pipeline(
                [(name, FrozenEstimator(step) if at < count else clone(step)) for at, (name, step) in steps]
            )

        counts = range(len(pipeline) + 1)
        scores = [
            cross_val_score(keeping(count), x, y, cv=folds, scoring="neg_mean_absolute_error") for count in counts
        ]
        errors = [round(-float(each.mean()), 6) for each in scores]
        return errors, keeping(min(reversed(counts), key=errors.__getitem__)).fit(x, y)
  observe: |
    errors, best = adapt(pipeline, x, y, 2)
    (errors, best.predict(x), list(best.named_steps), pipeline.predict(x))
  scenarios:
    - given: y = 2 * x[:, 0] + 1
    - given: x, y = x * 30, y * 3
    - given: |
        from sklearn.linear_model import LinearRegression
        from sklearn.preprocessing import MinMaxScaler
        steps = [("z", MinMaxScaler()), ("a", StandardScaler()), ("line", LinearRegression())]
        pipeline = Pipeline(steps).fit(old, 2 * old[:, 0])
        y = np.array([17.0, 26.0, 13.5, 29.0, 18.0, 31.0]) / 700
      observe: |
        errors, best = adapt(pipeline, x, y, 4)
        (errors, best.predict(x), best[:-1].transform(x), list(best.named_steps), pipeline.predict(x))
