name: Scripts in a spelling that only PCRE2 takes
version: '1.0'
role: assistant
prompt: Transliterate {{ word }}.
input_schema:
  required: [word]
  properties:
    word: { $ref: '#/definitions/greek' }
  definitions:
    greek: { type: string, maxLength: 40, pattern: '^\p{Script=GREEK}+$' }
output_schema:
  type: object
  properties:
    word: { type: string, pattern: '^\p{sc=OldItalic}+$' }
