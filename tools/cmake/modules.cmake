# Gives a target its further arguments as compiler options. A unity build also gets the standard headers,
# precompiled once for each set of options. A plain build does not, so it notices a missing include.
function(koolkey_compile_with target)
    set(options "$<$<COMPILE_LANGUAGE:CXX>:${ARGN}>")
    target_compile_options(${target} PRIVATE "${options}")
    if(NOT CMAKE_UNITY_BUILD OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    string(MAKE_C_IDENTIFIER "standard_headers${ARGN}" headers)
    if(NOT TARGET ${headers})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(${headers} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
        target_compile_options(${headers} PRIVATE "${options}")
        target_precompile_headers(${headers} PRIVATE <algorithm> <array> <atomic> <charconv> <chrono> <cmath>
            <condition_variable> <deque> <filesystem> <functional> <future> <map> <memory> <mutex> <optional>
            <random> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector>)
    endif()
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# A static library of everything under src/NAME. The other arguments are the modules and system libraries that
# it uses directly. Tests, the linter and the layering check all go by these calls.
function(koolkey_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module WINDOWS_ONLY "" "")
    set(uses ${module_UNPARSED_ARGUMENTS})

    set(layer ${name} ${uses})
    if(module_WINDOWS_ONLY)
        list(APPEND layer windows.h)
    endif()
    list(JOIN layer "," listed)
    set_property(GLOBAL APPEND PROPERTY KOOLKEY_LAYERS ${listed})

    if(module_WINDOWS_ONLY AND NOT WIN32)
        return()
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${name} PUBLIC ${uses})
    if(name IN_LIST KOOLKEY_O1_MODULES)
        koolkey_compile_with(${name} -O1)
    else()
        koolkey_compile_with(${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY KOOLKEY_MODULES ${name})
endfunction()
