let S =
      https://raw.githubusercontent.com/shinzui/seihou-schema/49ff1e5b353b171b1b52946f478623ee4423ea93/package.dhall
        sha256:cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb

in  S.Blueprint::{
    , name = "web-service"
    , version = Some "2.0.0"
    , description = Some "A small HTTP service with a health check"
    , prompt = ./prompt.md as Text
    , vars =
      [ S.VarDecl::{
        , name = "project.name"
        , type = "text"
        , required = True
        , validation = Some "[a-z][a-z0-9-]*"
        }
      , S.VarDecl::{ name = "port", type = "int", default = Some "8080" }
      , S.VarDecl::{
        , name = "routes"
        , type = "list text"
        , default = Some "/health, /version"
        }
      ]
    , prompts = [ S.Prompt::{ var = "project.name", text = "Service name?" } ]
    , baseModules = [ S.Dependency::{ module = "project-basics" } ]
    , files = [ S.Blueprint.BlueprintFile::{ src = "conventions.md" } ]
    , allowedTools = Some [ "Bash(make *)" ]
    , tags = [ "http" ]
    , versionProbe = Some "cat VERSION"
    , migrations =
      [ S.BlueprintMigration::{
        , from = "1.0"
        , to = "2.0"
        , prompt = ./migrations/1-to-2.md as Text
        }
      ]
    }
