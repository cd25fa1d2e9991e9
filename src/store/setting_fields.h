#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "store/settings.h"

namespace koolkey {

// How one member of Settings appears in the file.
struct SettingField {
    enum class Shape {
        Single,  // name = value
        Keyed,   // name[item] = value
        Listed   // name = value, any number of times
    };
    struct Entry {
        std::string item;
        std::string value;
    };

    std::string_view name;
    Shape shape = Shape::Single;
    Message accepts;  // It is a sentence that says what the value must be.
    std::function<std::vector<Entry>(const Settings&)> get;
    // False, and nothing changes, if the value is not accepted.
    std::function<bool(Settings&, const Entry&)> set;
};

// In the order of the file.
const std::vector<SettingField>& settingFields();

}  // namespace koolkey
