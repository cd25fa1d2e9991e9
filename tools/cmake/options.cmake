option(KOOLKEY_WERROR "Treat compiler warnings as errors" OFF)
set(KOOLKEY_SANITIZE "" CACHE STRING "Sanitizers for GCC or Clang, such as address,undefined")
set(KOOLKEY_O1_MODULES "" CACHE STRING "Modules that get -O1, whatever the others get")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
add_compile_definitions(KOOLKEY_VERSION="${PROJECT_VERSION}")

if(WIN32)
    add_compile_definitions(UNICODE _UNICODE NOMINMAX=1 WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()

if(MSVC)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/permissive-;/Zc:__cplusplus;/Zc:preprocessor;/bigobj;/MP;/W3>")
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    # The manifest comes from resources/, as it does for MinGW.
    add_link_options(/MANIFEST:NO)
else()
    # Designated initialisers leave out the members that keep their defaults.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # Clang 19 reports a deprecated call inside libstdc++ 12's own stable_sort.
        add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-deprecated-declarations>")
    endif()
    if(KOOLKEY_WERROR)
        add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>")
    endif()
    # -O3 makes the exe larger and the build slower.
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()

if(MINGW)
    # Without a timestamp, the same sources give the same bytes. The linker's own subsystem version is that of
    # Windows Server 2003, for which Windows reports the sizes of window frames differently.
    # Sections that start on a page can be mapped by Wine, which otherwise copies the whole exe into memory.
    add_link_options(-static LINKER:--gc-sections,--no-insert-timestamp,--file-alignment,4096
        LINKER:--major-subsystem-version,6,--minor-subsystem-version,0)
endif()

if(KOOLKEY_SANITIZE)
    add_compile_options(-fsanitize=${KOOLKEY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${KOOLKEY_SANITIZE})
endif()
# Code that the fuzzer does not link is quicker to build and to run without its counters.
if(KOOLKEY_SANITIZE MATCHES "fuzzer")
    set(KOOLKEY_UNFUZZED -fno-sanitize=fuzzer-no-link)
endif()
