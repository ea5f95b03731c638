# Hooks for https://pre-commit.com. They run the abp that is on the PATH.

- id: abp-verify
  name: Verify blueprints
  entry: abp verify --quiet
  language: system
  files: ^blueprints/.*\.(json|cbor)$

- id: abp-pixiecore
  name: Validate PixieCore blueprints
  entry: abp pixiecore validate --quiet
  language: system
  files: (^|/)([^/]+)/\2\.ya?ml$ # a unit's blueprint is UNIT/UNIT.yaml

- id: abp-seihou
  name: Validate Seihou blueprints
  entry: abp seihou validate --quiet
  language: system
  files: (^|/)blueprint\.dhall$
