{ name = "a", version = Some "1", description = None Text, prompt = "{{a}} {{ b }}", tags = [ "t" ]
, vars = [ { name = "a", type = "int", default = Some "0o7", description = None Text
           , required = False, validation = None Text } ]
, prompts = [ { var = "a", text = "?", when = Some "!IsSet a || Eq a 1", choices = Some [ "1" ] } ]
, baseModules = [ { module = "m", vars = [ { name = "a.b", value = "" } ] } ]
, files = [ { src = "f", description = None Text } ], allowedTools = Some [ "Read", "x" ]
, launch = Some { provider = Some "openai", mode = None Text, model = Some "m", effort = Some "max" }
, migrations = [ { from = "1", to = "1.1", prompt = "p", entails = [ { blueprint = "b", from = "0", to = "2" } ] } ]
, exports = [] : List {}, dependencies = [ "m" ], modules = [ "m" ]
, steps = [ { strategy = "copy", src = "a", dest = "b", when = None Text, patch = Some "append-file" } ]
, commands = [ { action = < Apply : Text >.Apply "ls", workDir = None Text, when = Some "true" } ]
}
