# The library: one set of objects, as an archive and as a shared library.

abp_require(CRYPTO libcrypto 3.0 libssl-dev)
abp_require(SODIUM libsodium 1.0.16 libsodium-dev) # adds points, and refuses non-canonical keys
abp_require(CBOR libcbor 0.8 libcbor-dev)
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
# Without this, a change anywhere moves the hot loops and their speed by a few per cent.
target_compile_options(abp_objects PRIVATE -falign-functions=64)
target_include_directories(abp_objects PUBLIC ${PROJECT_SOURCE_DIR}/include . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(abp_objects PUBLIC ${dependencies})

add_library(abp_static STATIC $<TARGET_OBJECTS:abp_objects>)
add_library(abp_shared SHARED $<TARGET_OBJECTS:abp_objects>)
foreach(kind static shared)
  target_include_directories(abp_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(abp_${kind} PRIVATE ${dependencies})
  set_target_properties(abp_${kind} PROPERTIES OUTPUT_NAME abp EXPORT_NAME ${kind}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_library(abp::${kind} ALIAS abp_${kind})
endforeach()

# The soname changes only when something in symbols.txt is removed or changes its meaning.
set_target_properties(abp_shared PROPERTIES VERSION ${ABP_VERSION} SOVERSION 0)

# Embedded, the library installs nothing, so a program must carry it within itself.
add_library(abp::abp ALIAS abp_static)

# The library with its inner headers, for the command, the tests and the fuzzers.
add_library(abp_internal INTERFACE)
target_link_libraries(abp_internal INTERFACE abp_static abp_objects)
