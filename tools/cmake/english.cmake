# English is compiled into `base`, since every program and test that can fail needs its sentences. It is written
# as bytes because MSVC limits the length of a string literal.
set(english_file ${PROJECT_SOURCE_DIR}/resources/languages/en.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${english_file})
file(READ ${english_file} english HEX)
string(REGEX REPLACE "(..)" "0x\\1," english "${english}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/english.cpp CONTENT [[
#include "base/catalog.h"

std::string_view koolkey::englishFile() {
    static const unsigned char kBytes[] = {@english@};
    return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}
]] @ONLY)
target_sources(base PRIVATE ${PROJECT_BINARY_DIR}/generated/english.cpp)
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/english.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
