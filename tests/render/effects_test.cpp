#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/made_skin.h"

namespace koolkey {
namespace {

using namespace test;

// A pixel is a unit. The lanes are 62 wide from x = 196, the line is at y = 402 and the deck begins at 450.
constexpr Size kUnitWindow{640, 480};

// A playfield at any moment of a play whose keys are all so late.
class Showing {
public:
    Showing(Chart chart, const PlayfieldStyle& style,
            const Skin& skin = builtInSkin(test::graphics(), "bars"))
        : chart_(std::move(chart)), playfield_(test::graphics(), buffer_.bounds(), skin, style) {}

    Image at(Millis time, Millis lateMs = 0, const PlayfieldExtras& extras = {}) {
        std::vector<LaneEdge> edges = autoplayEdges(chart_);
        for (LaneEdge& edge : edges) edge.time += lateMs;
        Performance performance(chart_);
        EdgePlayer(edges).playTo(performance, time);
        playfield_.draw(buffer_, performance, time, extras);
        return buffer_.canvas().toImage();
    }
    Rect changeBy(const PlayfieldExtras& extras, Millis time, Millis lateMs = 0) {
        return extentOfChange(at(time, lateMs), at(time, lateMs, extras));
    }

private:
    Chart chart_;
    BackBuffer buffer_{kUnitWindow};
    Playfield playfield_;
};

Image partOf(Image image, const Rect& area) {
    return Canvas(image).clipped(area).toImage();
}

// It has sixteen taps from 2 s on, a hold in the second lane from 4 to 5 s, and a bar at every 2 s.
Chart showChart() {
    std::vector<PlacedNote> notes;
    notes.reserve(17);
    for (int i = 0; i < 16; ++i) notes.push_back({i % 4, 2000 + 100 * i});
    notes.push_back({1, 4000, 5000});
    Chart chart = chartWith(notes);
    chart.info.mainBpm = 120;
    chart.barLines = {{.time = 0}, {.time = 2000}, {.time = 4000}};
    chart.placeImages();
    return chart;
}

}  // namespace

TEST("effects: each judgement has a burst of its own shape, and a Miss has none") {
    Showing with(chartWith({{0, 1000}}), {});
    Showing plain(chartWith({{0, 1000}}), {.flashes = false});
    int height = 1000;
    for (const Millis late : {0, 30, 70, 120}) {
        const Rect burst = extentOfChange(with.at(1060 + late, late), plain.at(1060 + late, late));
        CHECK(!burst.empty() && burst.height != height && burst.contains(227, 400));
        height = burst.height;
    }
    CHECK(with.at(1200, 9000) == plain.at(1200, 9000));
}

TEST("effects: flashes and motion each turn theirs off, and an osu! skin has no cabinet") {
    constexpr Rect kLamps{170, 280, 20, 120};
    constexpr Rect kSparks{258, 320, 62, 55};
    constexpr Rect kWords{258, 100, 124, 160};
    const auto moves = [](Showing& showing, const Rect& area, Millis from, Millis to) {
        return partOf(showing.at(from), area) != partOf(showing.at(to), area);
    };
    Showing full(showChart(), {});
    Showing dark(showChart(), {.flashes = false});
    Showing still(showChart(), {.motion = false});
    Showing skinned(showChart(), {}, skinWith("", {}));
    CHECK(moves(full, kLamps, 490, 510) && moves(full, kSparks, 4300, 4400) &&
          moves(full, kWords, 5000, 5200));
    CHECK(!moves(dark, kLamps, 490, 510) && !moves(dark, kSparks, 4300, 4400));
    CHECK(!moves(still, kLamps, 490, 510) && !moves(still, kSparks, 4300, 4400) &&
          !moves(still, kWords, 5000, 5200));
    CHECK(!moves(skinned, {0, 100, 640, 380}, 490, 510));
    CHECK(partOf(skinned.at(0), {0, 300, 200, 1}) == Image({200, 1}, Color{skinned.at(0).row(300)[0]}));
}

TEST("effects: only the judgement and the combo lie over the lanes, and nothing of ours covers a note") {
    const PlayfieldExtras extras{.title = "Title", .pace = 1.0, .toast = "A notice that is rather long, too"};
    PlayfieldStyle bare;
    bare.hidden.values.fill(true);
    PlayfieldStyle rest;
    rest.hidden[HudPart::Judgement] = rest.hidden[HudPart::Combo] = true;
    constexpr Rect kLanes{196, 4, 248, 446};
    CHECK(partOf(Showing(showChart(), rest).at(3150, 30, extras), kLanes) ==
          partOf(Showing(showChart(), bare).at(3150, 30), kLanes));

    bare.flashes = false;
    Showing plain(showChart(), bare);
    Showing full(showChart(), {});
    int notePixels = 0;
    for (const Millis time : {2920, 2960, 3010, 3060}) {
        const Image without = plain.at(time);
        const Image with = full.at(time);
        for (int y = kLanes.y; y < 395; ++y) {
            for (const int x : {227, 300, 340, 413}) {
                if (Color{without.row(y)[x]}.blue() < 200) continue;
                REQUIRE(with.row(y)[x] == without.row(y)[x]);
                ++notePixels;
            }
        }
    }
    CHECK(notePixels > 300);
}

TEST("effects: the title card shows from the first frame, and is gone before a note reaches it") {
    for (const double speed : {3.0, 15.0, 40.0}) {
        PlayfieldStyle style{.scrollSpeed = speed};
        Showing showing(showChart(), style);
        const auto card = [&](Millis time) {
            constexpr Rect kBeside{0, 150, 160, 170};
            return partOf(showing.at(time, 0, {.title = "Title", .opening = -1500.0}), kBeside) !=
                   partOf(showing.at(time), kBeside);
        };
        CHECK(card(-1500));
        // The card's top is 225 units above the line.
        CHECK(!card(2000 - roundToInt(225 * 11485 / (402 * speed))));
        CHECK(!card(3700));
    }
}

TEST("effects: a banner lands with the last note of a full combo, and another if all were Kool") {
    Showing showing(showChart(), {});
    const PlayfieldExtras whole{.opening = 0.0};
    CHECK(showing.changeBy(whole, 4999).empty());
    CHECK(showing.changeBy(whole, 5000).width > 300);
    CHECK(showing.changeBy(whole, 5030, 30).width > 300);
    CHECK(showing.changeBy(whole, 5500, 100).empty());
    constexpr Rect kBanner{150, 210, 340, 50};
    CHECK(partOf(showing.at(6000, 0, whole), kBanner) != partOf(showing.at(6030, 30, whole), kBanner));
}

TEST("effects: the keys' names stay until the player is hitting notes, and return on a pause") {
    Showing showing(showChart(), {});
    PlayfieldExtras named{.laneKeys = {"A", "S", "L", ";"}};
    CHECK(!showing.changeBy(named, 2350).empty());
    CHECK(!showing.changeBy(named, 3800, 9000).empty());
    CHECK(showing.changeBy(named, 3800).empty());
    named.paused = true;
    CHECK(!showing.changeBy(named, 3800).empty());
}

}  // namespace koolkey
