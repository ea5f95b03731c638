schema: pixiecore.blueprint-eval-dataset/v1
name: Ticket triage cases
version: 1.0.0
blueprint:
  path: ../ticket-triage.yaml
  version: 1.0.0
tags: [support]
cases:
  - id: outage
    tags: [urgent, support]
    inputs: { ticket: None of us can log in., seats: 40 }
    expected_output: { queue: access, urgency: 3, summary: Nobody can log in. }
    comparison: { mode: fields, pointers: [/queue, /urgency] }
  - id: wish
    tags: [routine]
    inputs: { ticket: A dark theme would be nice. }
    expected_output: { queue: product, urgency: 1, summary: Asks for a dark theme. }
    comparison: { mode: schema }
