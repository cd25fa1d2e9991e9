#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/preferences.h"
#include "render/skin.h"
#include "ui/notices.h"

namespace koolkey {

// The chosen skin, which is loaded in the background, and those on offer.
class Skins {
public:
    struct Choice {
        std::string value;  // It is what the settings store.
        std::string name;
    };
    // Warnings of this topic end when another skin is chosen.
    static constexpr std::string_view kTopic = "skin";

    Skins(Jobs& jobs, const Environment& environment, Preferences& preferences, Notices& notices)
        : loading_(jobs, Priority::Interactive),
          environment_(environment),
          preferences_(preferences),
          notices_(notices) {}

    void choose(std::string value);
    // Loads the chosen skin anew, after which whatever shows it is styled anew.
    void load();
    // Returns whether the chosen skin is loaded. The first call starts the loading.
    bool prepare();
    // It is there once prepare() has been true. While another skin loads, it is still the one before.
    const Skin& current() const { return *skin_; }
    // Counts the skins that have been loaded.
    int generation() const { return generation_; }
    // Finds the skins that are not built in, as the latest job of `queue`.
    void list(JobQueue& queue, std::function<void(std::vector<Choice>)> then) const;

private:
    JobQueue loading_;
    const Environment& environment_;
    Preferences& preferences_;
    Notices& notices_;
    std::optional<Skin> skin_;
    int generation_ = 0;
};

}  // namespace koolkey
