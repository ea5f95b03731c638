name: No placeholders and no tools
version: '2.1'
role: assistant
prompt: Greet {{ name }}.
input_schema:
  $ref: '#/definitions/inputs'
  definitions:
    inputs:
      required: [name, unlisted]
      minProperties: 2
      properties:
        name: { type: string }
        nickname: { type: string }
      additionalProperties: { type: integer }
output_schema: { items: { items: { items: { items: { items: { items: { items: { items: { items: { items: { items: { items: { items: { type: string } } } } } } } } } } } } } }
