# What `cmake --install` installs. The result works from any prefix, and may be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY include/abp TYPE INCLUDE)
install(DIRECTORY grammar DESTINATION ${CMAKE_INSTALL_DATADIR}/abp)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/abp/schemas)
install(DIRECTORY docs spec TYPE DOC)
install(FILES CHANGELOG.md TYPE DOC)
install(DIRECTORY examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)

# Each library is exported apart, so that only users of the archive need its dependencies' files.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/abp)
foreach(kind shared static)
  install(TARGETS abp_${kind} EXPORT abp-${kind} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT abp-${kind} NAMESPACE abp:: DESTINATION ${package_dir})
endforeach()
write_basic_package_version_file(abp-config-version.cmake VERSION ${ABP_VERSION}
                                 COMPATIBILITY SameMajorVersion)
configure_file(cmake/abp-config.cmake.in abp-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/abp-config.cmake ${PROJECT_BINARY_DIR}/abp-config-version.cmake
        DESTINATION ${package_dir})

# Libs.private, for the same reason: with Requires.private even --cflags would need them.
set(pc_private ${ABP_CRYPTO_STATIC_LDFLAGS} ${ABP_SODIUM_STATIC_LDFLAGS} ${ABP_CBOR_STATIC_LDFLAGS} -lm)
list(REMOVE_ITEM pc_private -L/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}) # which the linker searches anyway
list(JOIN pc_private " " pc_private)
file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/abp.pc.in abp.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/abp.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(ABP_BUILD_COMMAND)
  set(manual ${PROJECT_BINARY_DIR}/tools/manual)
  install(TARGETS abp)
  install(FILES ${manual}/abp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/abp.bash RENAME abp
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${manual}/abp.zsh RENAME _abp DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
