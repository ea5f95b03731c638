name: Blocks that were read as empty
version: '1.0'
role: assistant
prompt: Write a heading.
output_schema:
  type: string
  enum:
    - plain
    -
        |
      # Heading
notes: |
	https://example.com/notes
