# The JSON Schemas by which editors complete and check the files that people type.

file(GLOB grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/grammar/*.cddl)
set(schemas draft deployment trust lock policy host)
list(TRANSFORM schemas REPLACE ".+" "${PROJECT_BINARY_DIR}/schemas/\\0.schema.json")
add_custom_command(OUTPUT ${schemas}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/schemas
                   COMMAND abp_cddl --schemas ${PROJECT_BINARY_DIR}/schemas ${grammars}
                   DEPENDS abp_cddl ${grammars} COMMENT "Writing the JSON Schemas" VERBATIM)
add_custom_target(abp_schemas ALL DEPENDS ${schemas})
