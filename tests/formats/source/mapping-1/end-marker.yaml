...
name: Starts with an end marker
version: '1.0'
role: assistant
input_placeholders: [ticket]
prompt: Triage {{ ticket }}.
output_schema: { type: object }
