#pragma once

#include <string_view>

namespace koolkey {

// A map that Koolkey has made from music has both.
constexpr std::string_view kGeneratedCreator = "Koolkey";
constexpr std::string_view kGeneratedTag = "koolkey-generated";

}  // namespace koolkey
