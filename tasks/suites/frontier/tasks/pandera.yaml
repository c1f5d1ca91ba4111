# Model-written tasks on pandera.

- id: pandera-screening-columns-from-a-rubric
  environment: pandera
  api: pandera.decisions.Noul
  difficulty: medium
  release: "0.36.0"
  release_date: 2026-11-10
  description: >-
    Define `screening(rubric)` for a dict from column names to `(question, meaning of yes, meaning of no, bar)`. Return
    a `DataFrameSchema` of the text column `message` and one column for each entry, made by `derived`. Each is filled
    by the object of `decisions` that puts a yes-or-no question to the model, which is also told both meanings. With
    a bar, the column is boolean and true where the probability of a yes is at least the bar. With None, it is a float
    column of that probability.
  context: |
    import pandas as pd
    import pandera.decisions as decisions
    import pandera.pandas as pa

    odds = {"Refund me now": 0.9, "Where is my parcel?": 0.6, "Thanks a lot": 0.1}

    class Offline(decisions.MockProvider):
        """Stands in for a model: the probability of a yes is looked up by the message."""
        async def decide(self, state, compiled):
            text = state["message"] if isinstance(state, dict) else state
            return {name: decisions.Decision(value=odds[text]) for name in compiled}

    decisions.set_provider(Offline())
    inbox = pd.DataFrame({"message": list(odds)})
    rubric = {"angry": ("Is it angry?", "It demands", "It is polite", 0.7), "risk": ("Will they leave?", "Likely", "Unlikely", None)}

    def derived(dtype, asker):
        return pa.ParsedColumn(dtype, source="message", parser=asker)
  reference: |
    def screening(rubric):
        columns = {"message": pa.Column(str)}
        for name, (question, yes, no, bar) in rubric.items():
            if bar is None:
                columns[name] = derived(float, decisions.Noul(question, true_description=yes, false_description=no))
            else:
                columns[name] = derived(bool, decisions.Noul(question, threshold=bar, true_description=yes, false_description=no))
        return pa.DataFrameSchema(columns)
  observe: screening(rubric).validate(inbox).to_dict("list"), decisions.questions(screening(rubric))
  scenarios:
    - given: 'rubric = {"any": ("Is it text?", "Words", "Noise", 0.0), "reply": ("Reply?", "Yes", "No", 0.6)}'
