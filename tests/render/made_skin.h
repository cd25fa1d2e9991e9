#pragma once

#include <map>

#include "render/pictures.h"
#include "render/stage.h"
#include "support/harness.h"

namespace koolkey::test {

// Its lanes are 100 pixels wide at kStageSize, from x = 440, and notes land at y = 800.
inline Skin skinWith(const std::string& mania, const std::map<std::string, Image>& pictures) {
    const ScratchFolder scratch;
    writeAll(scratch / "Skin.INI",
             "[Mania]\nKeys: 4\nColumnWidth: 50,50,50,50\nColumnLineWidth: 0,0,0,0,0\n"
             "HitPosition: 400\nJudgementLine: 0\nStageHint: blank\nStageLight: blank\n" +
                 mania);
    writeAll(scratch / "blank.png", pngOf(Image({1, 1})));
    for (const auto& [name, image] : pictures)
        writeAll(scratch / name, image.empty() ? "damaged" : pngOf(image));
    return loadOsuSkin(test::graphics(), Folder::onDisk(standardFiles(), scratch.path()));
}

inline Image redNote() {
    return Image({50, 10}, kRed);
}

// Green, with a yellow top.
inline Image cappedBody(int height) {
    Image body({100, height}, kGreen);
    Canvas(body).fill({0, 0, 100, 10}, kYellow);
    return body;
}

}  // namespace koolkey::test
