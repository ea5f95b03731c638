# find_package(abp) gives the shared library, as abp::abp and abp::shared.
# find_package(abp COMPONENTS static) adds abp::static, and finds the libraries that it links.

include("${CMAKE_CURRENT_LIST_DIR}/abp-shared.cmake")
set(abp_shared_FOUND TRUE)
if(NOT TARGET abp::abp)
  add_library(abp::abp INTERFACE IMPORTED)
  set_target_properties(abp::abp PROPERTIES INTERFACE_LINK_LIBRARIES abp::shared)
endif()

if("static" IN_LIST abp_FIND_COMPONENTS)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(ABP_CRYPTO QUIET IMPORTED_TARGET "libcrypto>=3")
    pkg_check_modules(ABP_SODIUM QUIET IMPORTED_TARGET libsodium)
    pkg_check_modules(ABP_CBOR QUIET IMPORTED_TARGET libcbor)
  endif()
  if(ABP_CRYPTO_FOUND AND ABP_SODIUM_FOUND AND ABP_CBOR_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/abp-static.cmake")
    set(abp_static_FOUND TRUE)
  endif()
endif()

foreach(abp_component IN LISTS abp_FIND_COMPONENTS)
  if(abp_FIND_REQUIRED_${abp_component} AND NOT abp_${abp_component}_FOUND)
    set(abp_FOUND FALSE)
    string(CONCAT abp_NOT_FOUND_MESSAGE "The component \"${abp_component}\" is not available. "
           "There are \"shared\" and \"static\", which needs what Debian calls pkg-config, "
           "libssl-dev, libsodium-dev and libcbor-dev.")
  endif()
endforeach()
