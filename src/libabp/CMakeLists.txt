abp_require(CRYPTO "libcrypto>=3" libssl-dev)
abp_require(SODIUM libsodium libsodium-dev)
abp_require(CBOR libcbor libcbor-dev)
set(dependencies PkgConfig::ABP_CRYPTO PkgConfig::ABP_SODIUM PkgConfig::ABP_CBOR m)

abp_sources(compiler_sources ${PROJECT_SOURCE_DIR}/tools/cddl)
add_executable(abp_cddl ${compiler_sources})

file(GLOB grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/grammar/*.cddl)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/grammar/names.h ${CMAKE_CURRENT_BINARY_DIR}/grammar/tables.c)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/grammar)
add_custom_command(OUTPUT ${generated} COMMAND abp_cddl ${generated} ${grammars}
                   DEPENDS abp_cddl ${grammars} COMMENT "Compiling the CDDL grammar" VERBATIM)

abp_sources(sources .)
add_library(abp_objects OBJECT ${sources} ${generated})
target_compile_definitions(abp_objects PUBLIC OPENSSL_SUPPRESS_DEPRECATED) # for SHA256_Init
target_include_directories(abp_objects PUBLIC ${PROJECT_SOURCE_DIR}/include . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(abp_objects PUBLIC ${dependencies})

add_library(abp_static STATIC $<TARGET_OBJECTS:abp_objects>)
add_library(abp_shared SHARED $<TARGET_OBJECTS:abp_objects>)
foreach(library abp_static abp_shared)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE ${dependencies})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME abp
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(abp_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The library with its inner headers, for the command, the tests and the fuzzers.
add_library(abp_internal INTERFACE)
target_link_libraries(abp_internal INTERFACE abp_static abp_objects)
