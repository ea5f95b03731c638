let S =
      https://example.com/package.dhall
        sha256:cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb

let edge = S.EntailedEdge::{ blueprint = "other", from = "1", to = "2" }

in  S.Blueprint::{
    , name = "twice"
    , prompt = "Go."
    , baseModules = [ S.Dependency::{ module = "derived" } ]
    , migrations =
      [ S.BlueprintMigration::{ from = "1", to = "2", prompt = "Move.", entails = [ edge, edge ] } ]
    }
