# What the sources need of any build. None of it reaches the targets of a project that embeds them.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# macOS and the BSDs declare everything by default, and hide mkdtemp() or the core count if asked for POSIX.
if(NOT APPLE AND NOT CMAKE_SYSTEM_NAME MATCHES "BSD|DragonFly")
  add_compile_definitions(_XOPEN_SOURCE=700)
endif()

if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # For files beyond 2 GiB and dates beyond 2038. No public header has either type.
  add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)
  # The x87 unit rounds twice, so some of its results differ from JavaScript's.
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" ABP_IS_I386)
  if(ABP_IS_I386)
    add_compile_options(-msse2 -mfpmath=sse)
  endif()
endif()
