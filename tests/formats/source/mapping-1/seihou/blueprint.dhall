let S =
      https://example.com/package.dhall
        sha256:cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb

in  S.Blueprint::{
    , name = "every-kind"
    , prompt = ./prompt.md as Text
    , vars =
      [ S.VarDecl::{ name = "title", type = "text", required = True }
      , S.VarDecl::{ name = "slug", type = "text", validation = Some "[a-z][a-z0-9-]*" }
      , S.VarDecl::{ name = "port", type = "int", required = True, default = Some "80" }
      , S.VarDecl::{ name = "strict", type = "bool" }
      , S.VarDecl::{ name = "licence", type = "choice", default = Some "MIT" }
      , S.VarDecl::{ name = "routes", type = "list text" }
      , S.VarDecl::{ name = "seihou.output", type = "list int" }
      ]
    , baseModules = [ S.Dependency::{ module = "bundle" } ]
    , allowedTools = Some [ "Read", "Bash(curl https://example.com/*)" ]
    , versionProbe = Some "cat VERSION"
    }
