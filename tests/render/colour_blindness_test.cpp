#include <cmath>

#include "render/pictures.h"
#include "render/stage.h"
#include "render/theme.h"
#include "support/harness.h"

namespace koolkey {
namespace {

using namespace test;
using Triple = std::array<double, 3>;
using ColorMatrix = std::array<Triple, 3>;

// Full colour vision, then protanopia, deuteranopia and tritanopia: the matrices of Machado, Oliveira and
// Fernandes (2009) at severity 1, for linear RGB.
constexpr std::array<ColorMatrix, 4> kVisions{{
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
    {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
    {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}},
}};
// To CIE XYZ, as shares of white's.
constexpr ColorMatrix kToXyz{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};
// In CIELAB, where about 2 can just be noticed side by side.
constexpr double kLeastColorDistance = 30;

Triple transformed(const ColorMatrix& matrix, const Triple& color) {
    Triple result{};
    for (std::size_t row = 0; row < 3; ++row) {
        const Triple& by = matrix[row];
        result[row] = std::clamp(by[0] * color[0] + by[1] * color[1] + by[2] * color[2], 0.0, 1.0);
    }
    return result;
}

Triple labOf(Color color, const ColorMatrix& vision) {
    Triple linear{color.red() / 255.0, color.green() / 255.0, color.blue() / 255.0};
    for (double& part : linear) part = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    Triple xyz = transformed(kToXyz, transformed(vision, linear));
    for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
    return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

double leastDistance(const std::vector<Color>& colors) {
    double least = 1000;
    for (const ColorMatrix& vision : kVisions) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const Triple a = labOf(colors[i], vision);
                const Triple b = labOf(colors[j], vision);
                least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
            }
        }
    }
    return least;
}

// In the middle of a note as it is drawn.
Color drawnColorOf(const Skin& skin, bool byBeat, int lane, std::uint8_t division) {
    constexpr Size kSize{320, 480};
    PlayfieldStyle style = plainStyle();
    style.colourByBeat = byBeat;
    const Image frame = frameOf(skin, style, chartWith({{lane, 400, 0, division}}), 0, {}, kSize);
    const Rect note = extentOfChange(frameOf(skin, style, chartWith({{lane, 9000}}), 0, {}, kSize), frame);
    return {frame.row(note.centerY())[note.centerX()]};
}

}  // namespace

TEST("colour blindness: the simulation merges the colours that each kind is known to confuse") {
    CHECK(leastDistance({Color::rgb(0xD04020), Color::rgb(0x609000)}) < kLeastColorDistance / 2);
    CHECK(leastDistance({Color::rgb(0x00A0FF), Color::rgb(0x00B0B0)}) < kLeastColorDistance / 2);
    CHECK_NEAR(leastDistance({kBlack, kWhite}), 100, 0.1);
}

TEST("colour blindness: judgements, early and late, and the colours of plots and gauges stay apart") {
    using namespace theme;
    std::vector<Color> judgements(kJudgementColors.begin(), kJudgementColors.end());
    judgements.push_back(kPanel);
    CHECK(leastDistance(judgements) >= kLeastColorDistance);
    CHECK(leastDistance({kEarly, kLate, kPanel}) >= kLeastColorDistance);
    CHECK(leastDistance({kAccent, kWarm, kDanger, kLine}) >= kLeastColorDistance);
}

TEST("colour blindness: the patterns stay apart") {
    std::vector<Color> patterns(theme::kPatternColors.begin(), theme::kPatternColors.end());
    patterns.push_back(theme::kLine);
    CHECK(leastDistance(patterns) >= kLeastColorDistance);
}

TEST("colour blindness: in each built-in look, neighbouring lanes and all beats stay apart") {
    for (const std::string_view look : kBuiltInSkins) {
        const Skin skin = builtInSkin(test::graphics(), look);
        const Color lane = skin.ini.lanes[0].color;
        for (const int left : {0, 2}) {
            CHECK(leastDistance({lane, drawnColorOf(skin, false, left, 1),
                                 drawnColorOf(skin, false, left + 1, 1)}) >= kLeastColorDistance);
        }
        std::vector<Color> beats{lane};
        for (const int division : {1, 2, 3, 4, 8, 5})
            beats.push_back(drawnColorOf(skin, true, 0, static_cast<std::uint8_t>(division)));
        CHECK(leastDistance(beats) >= kLeastColorDistance);
    }
}

}  // namespace koolkey
