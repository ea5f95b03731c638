# The blocks of a Markdown page that are fenced as `c`, so that a compiler names the page's lines.
/^```$/ { inside = 0 }
inside { print }
/^```c$/ { inside = 1; printf "#line %d \"%s\"\n", NR + 1, FILENAME }
