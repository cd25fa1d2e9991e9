# Fails if a folder of code belongs to no module, if a module includes one that its line does not name, or if
# it includes nothing of one that its line does name.
# A module's own folders under src/ are no modules.
#
#   cmake -DROOT=PROJECT -DLAYERS="MODULE,USED,...|MODULE,USED,..." -P check_layers.cmake
cmake_minimum_required(VERSION 3.21)

string(REPLACE "|" ";" layers "${LAYERS}")
foreach(layer IN LISTS layers)
    string(REPLACE "," ";" reach "${layer}")
    list(GET reach 0 module)
    list(APPEND modules ${module})
    set(reach_${module} ${reach})
endforeach()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/include/* ${ROOT}/src/* ${ROOT}/tests/*_test.cpp)
list(REMOVE_ITEM files src/main.cpp)
foreach(file IN LISTS files)
    string(REGEX REPLACE "^[^/]+/([^/]+).*" "\\1" module "${file}")
    if(NOT module IN_LIST modules)
        message(SEND_ERROR "${file} is in no module of CMakeLists.txt, so nothing builds or checks it.")
        continue()
    endif()
    if(file MATCHES "^tests/")
        continue()
    endif()
    file(STRINGS ${ROOT}/${file} includes REGEX "^#include (\"[a-z0-9_]+/|<windows\\.h>)")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "^#include .([a-z0-9_.]+).*" "\\1" used "${line}")
        set(${module}_includes_${used} ON)
        if(NOT used IN_LIST reach_${module} AND NOT IS_DIRECTORY ${ROOT}/src/${module}/${used})
            message(SEND_ERROR "${file} includes ${used}, which ${module} may not use.")
        endif()
    endforeach()
endforeach()

foreach(module IN LISTS modules)
    foreach(used IN LISTS reach_${module})
        if(used IN_LIST modules AND NOT used STREQUAL module AND NOT ${module}_includes_${used})
            message(SEND_ERROR "${module} names ${used}, but includes nothing of it.")
        endif()
    endforeach()
endforeach()
