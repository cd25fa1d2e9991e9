#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "base/setting_range.h"
#include "chart/map_key.h"
#include "input/key.h"
#include "play/accuracy_rules.h"
#include "play/mods.h"
#include "play/pacer.h"
#include "skin/hud_place.h"
#include "store/song_order.h"

namespace koolkey {

// The player's choices. A value read from the file is always within its range.
struct Settings {
    // Auto: a map's own key sounds at their notes, the others on the press.
    enum class HitSounds { Auto, OnPress, AtNote };
    // These are the tuned lengths in milliseconds with which the last runs ended, the latest first.
    using BufferHistory = std::array<int, 3>;

    static constexpr SettingRange kScrollSpeeds{1, 40};
    static constexpr SettingRange kHitPositions{-160, 70};
    static constexpr SettingRange kLaneWidths{50, 200};
    static constexpr SettingRange kNoteSizes{50, 150};
    static constexpr SettingRange kHudMoves{-HudPlace::kFurthest, HudPlace::kFurthest};
    static constexpr SettingRange kHudSizes{50, 250};
    static constexpr SettingRange kLaneCovers{0, 90};
    static constexpr SettingRange kPercents{0, 100};
    static constexpr SettingRange kTailShortenings{0, 200};
    static constexpr SettingRange kFrameLimits{10, 2000};
    static constexpr SettingRange kWindowWidths{320, 16384};
    static constexpr SettingRange kWindowHeights{240, 16384};
    static constexpr SettingRange kBufferLengths{20, 500};

    static constexpr SettingRange kOffsets{-500, 500};

    // Only those that differ from the defaults, by binding name. Names are in lower case: "lane1".
    std::map<std::string, Chord> keys;

    double scrollSpeed = 15;  // To one decimal.
    bool upscroll = false;
    int hitPosition = 0;     // Added to the skin's HitPosition, in osu!'s units: 480 to the screen.
    int laneWidth = 100;     // Percent of the skin's.
    int noteSize = 100;      // Likewise.
    int laneCover = 0;       // Percent.
    int backgroundDim = 60;  // Percent.

    std::string skin = "bars";  // "bars", "circles", "arrows" or the path of a folder.
    bool ownJudgementWords = false;
    bool flashes = true;
    bool colourByBeat = false;
    int tailShorteningMs = 0;
    bool hitErrorBar = true;
    bool paceDisplay = true;
    bool judgementDisplay = true;
    bool comboDisplay = true;
    bool lifeDisplay = true;
    bool scoreDisplay = true;
    bool countsDisplay = true;
    bool titleDisplay = true;
    bool progressDisplay = true;
    PerHudPart<HudPlace> hud;
    bool performanceOverlay = false;

    int frameLimit = kFollowDisplay;  // Or kUnlimitedFrames, or frames a second.
    bool fullscreen = false;
    int windowWidth = 1280;
    int windowHeight = 720;
    std::string monitor;  // As the window names it. Empty for the primary.

    int masterVolume = 80;  // Percent, like the next two.
    int musicVolume = 100;
    int effectsVolume = 70;
    HitSounds hitSounds = HitSounds::Auto;
    bool keepPitch = true;
    std::string soundDevice;                               // Empty for Windows' default.
    std::optional<int> bufferMs;                           // Without one, the buffer tunes itself.
    std::map<std::string, BufferHistory> bufferHistories;  // The key is the sound device's name.

    std::map<std::string, int> audioOffsets;  // Milliseconds, by the sound device's name.
    int visualOffset = 0;
    std::map<std::string, int> setOffsets;  // By setKeyOf().
    bool syncMaps = true;

    Mods mods;  // With the rate. The seed is not stored.
    std::set<std::string> songFolders;
    std::set<std::string> gamesTurnedOff;  // By FoundGame::id.
    std::set<std::string> favourites;      // By setKeyOf().
    std::map<std::string, bool> players;   // It says whether osu! plays under that name are the player's own.
    std::string playerName;                // It goes on the replays that the player saves for others.
    MapKey lastMap;
    SongOrder sortOrder = SongOrder::Title;
    SongGrouping grouping = SongGrouping::None;
    bool showsGenerated = true;
    bool originalTitles = true;
    bool showStars = false;  // Otherwise a map's difficulty is shown as its rating.
    AccuracyRules accuracyRules = AccuracyRules::Koolkey;
    bool motion = true;
    std::string language;  // It is a code such as "ko", or empty to follow Windows.
    int menuVolume = 50;   // Percent.

    // The member that says whether the part is shown.
    static bool Settings::* switchOf(HudPart part);
    void nudgeScrollSpeed(double by);

    // Zero if there is none.
    int audioOffsetOf(const std::string& device) const;
    std::optional<int> setOffsetOf(const std::string& setKey) const;

    friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace koolkey
