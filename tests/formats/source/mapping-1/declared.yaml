name: Every kind of placeholder
version: 1.0.0
role: assistant
prompt: Answer {{ question }}.
input_placeholders:
  - question
  - { name: count, type: integer, default: 1 }
  - { name: ratio, type: float }
  - { name: amount, type: number }
  - { name: urgent, type: boolean }
  - { name: tags, type: array }
  - { name: token, type: object }
  - { name: file_path, type: file }
  - { name: image_path, type: image }
  - { name: pixiecore.output, type: string }
input_schema:
  properties:
    count: { type: number, exclusiveMinimum: 0, maximum: .inf }
    tags: { items: { $ref: '#/definitions/tag' }, uniqueItems: true }
  definitions:
    tag: { type: string, maxLength: 20 }
tools: [search, search, 'fetch https://example.com/a%20b', pixiecore.any-tool]
output_schema:
  type: object
  required: [answer, url]
  additionalProperties: false
  properties:
    url: { type: string }
    answer: { type: string, nullable: true, minLength: 1, description: Short. }
    link: { const: 'https://example.com' }
    note: { anyOf: [{ type: string, pattern: '\S' }, { type: 'null' }] }
    code: { oneOf: [{ pattern: ^a }, { pattern: ^b }] }
    level: { oneOf: [{ minimum: 3 }, { maximum: 5 }] }
    shape:
      anyOf:
        - { type: object, required: [kind], properties: { kind: { const: dot } } }
        - { type: object, required: [kind], properties: { kind: { enum: [line, arc] } } }
    tree: { allOf: [{ $ref: '#/$defs/node' }] }
    pair: { items: [{ type: string }, { type: integer }], minItems: 2, maxItems: 2 }
    extra: { patternProperties: { ^x-: true }, additionalProperties: false }
  $defs:
    node: { type: array, items: { $ref: '#/$defs/node' } }
