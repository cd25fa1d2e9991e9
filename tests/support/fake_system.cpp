#include <deque>
#include "base/picture_size.h"
#include "support/harness.h"
#include "support/system.h"

namespace koolkey::test {
namespace {

// Each character is a box that is about as wide as in Segoe UI.
class BoxTypesetter final : public Typesetter {
public:
    std::vector<int> extents(std::u32string_view text, Font font) override {
        std::vector<int> ends;
        ends.reserve(text.size());
        double ems = 0;
        for (const char32_t character : text) {
            ems += emsOf(character) * (font.weight == Weight::Regular ? 1 : 1.05);
            ends.push_back(roundToInt(ems * font.pixels));
        }
        return ends;
    }

    Mask draw(std::u32string_view text, Font font, int width) override {
        const Size size = maskSizeOf(font, width);
        Mask mask{size, std::vector<std::uint8_t>(Rect::of(size).area())};
        const std::vector<int> ends = extents(text, font);
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == U' ') continue;
            const int left = i == 0 ? 0 : ends[i - 1];
            // Its grey tells one character from another, and capitals are white.
            const auto coverage = static_cast<std::uint8_t>(isCapital(text[i]) ? 255 : 120 + text[i] % 127);
            for (int y = baselineOf(font) - roundToInt(0.7 * font.pixels); y < baselineOf(font); ++y) {
                std::fill_n(mask.coverage.begin() + y * size.width + marginOf(font) + left,
                            ends[i] - left - 1, coverage);
            }
        }
        return mask;
    }

private:
    static bool isCapital(char32_t character) { return character >= U'A' && character <= U'Z'; }

    static double emsOf(char32_t character) {
        constexpr char32_t kFirstFullWidth = 0x2E80;
        if (std::u32string_view(U" !'(),.:;Ifijlrt|").find(character) != std::u32string_view::npos)
            return 0.27;
        if (std::u32string_view(U"%MWmw").find(character) != std::u32string_view::npos) return 0.85;
        if (character >= kFirstFullWidth) return 1;
        return isCapital(character) ? 0.62 : 0.54;
    }
};

class DecodedPicture final : public PictureReader {
public:
    explicit DecodedPicture(Image image) : image_(std::move(image)) {}

    int width() const override { return image_.width(); }
    int height() const override { return image_.height(); }
    Status readRows(int firstRow, std::span<std::uint32_t> pixels) override {
        std::copy_n(image_.row(firstRow), pixels.size(), pixels.begin());
        return {};
    }

private:
    Image image_;
};

// It decodes what pngOf() writes. Any other picture is plain grey, at the size that its header tells.
Result<std::unique_ptr<PictureReader>> openFakePicture(std::string file) {
    const PictureSize declared = declaredPictureSize(file);
    const std::uint64_t pixels = declared.width * declared.height;
    if (pixels == 0 || pixels > 100'000'000) return Error{Message::verbatim("This picture is damaged.")};
    Image image({static_cast<int>(declared.width), static_cast<int>(declared.height)}, Color::rgb(0x606060));
    constexpr std::size_t kBytesBeforeRows = 43;
    constexpr std::size_t kBytesAfterRows = 20;
    constexpr std::size_t kBytesBeforePixels = 6;
    const std::size_t rowBytes = kBytesBeforePixels + 4 * declared.width;
    if (file.size() == kBytesBeforeRows + declared.height * rowBytes + kBytesAfterRows) {
        for (int y = 0; y < image.height(); ++y) {
            const auto* rgba = reinterpret_cast<const std::uint8_t*>(
                &file[kBytesBeforeRows + y * rowBytes + kBytesBeforePixels]);
            for (int x = 0; x < image.width(); ++x, rgba += 4)
                image.row(y)[x] = Color::of(rgba[0], rgba[1], rgba[2], rgba[3]).premultiplied();
        }
    }
    return std::make_unique<DecodedPicture>(std::move(image));
}

}  // namespace

const FileSystem& systemFiles() {
    return standardFiles();
}

const Graphics& graphics() {
    static const Graphics fake{
        []() -> std::unique_ptr<Typesetter> { return std::make_unique<BoxTypesetter>(); }, openFakePicture,
        [](const Image& image) { return Result<std::string>(pngOf(image)); },
        embedded().folder("resources/sprites")};
    return fake;
}

const EmbeddedFiles& embedded() {
    static std::deque<std::string> contents;
    static const EmbeddedFiles all = [] {
        std::map<std::string, std::string_view> files;
        for (const char* folder : {"maps", "resources"}) {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
                if (!entry.is_regular_file()) continue;
                files.emplace(entry.path().lexically_relative(sourcePath("")).generic_string(),
                              contents.emplace_back(readAll(entry.path())));
            }
        }
        return EmbeddedFiles(std::move(files));
    }();
    return all;
}

}  // namespace koolkey::test
