#include "render/sprite_maker.h"

namespace koolkey {
namespace {

// The frames of one animation may together cover the playfield this many times.
constexpr std::int64_t kPlayfieldsPerAnimation = 2;

template <class Change>
Image withEachPixel(Image image, Change change) {
    for (std::uint32_t* pixel = image.row(0); pixel != image.row(image.height()); ++pixel) {
        if (*pixel != 0) *pixel = change(Color{*pixel}).argb;
    }
    return image;
}

// Red becomes the hue; black and white stay.
Image withHue(Image red, Color hue) {
    return withEachPixel(std::move(red), [hue](Color pixel) {
        const int white = pixel.green();
        const auto channel = [&](int part) { return white + ((pixel.red() - white) * part + 127) / 255; };
        return Color::of(channel(hue.red()), channel(hue.green()), channel(hue.blue()), pixel.alpha());
    });
}

// Nothing bleeds from one half into the other. The lower half gets the odd row.
Image scaledInHalves(const Image& image, Size size) {
    if (image.height() % 2 != 0 || size.height < 2) return scaled(image, size);
    const Rect half{0, 0, image.width(), image.height() / 2};
    const int middle = size.height / 2;
    Image whole(size);
    Canvas(whole).copy(scaled(image, half, {size.width, middle}), 0, 0);
    Canvas(whole).copy(scaled(image, half.moved(0, half.height), {size.width, size.height - middle}), 0,
                       middle);
    return whole;
}

}  // namespace

Size SpriteMaker::limited(Size size) const {
    return {std::clamp(size.width, 1, 2 * playfield_.width + 1),
            std::clamp(size.height, 1, 2 * playfield_.height + 1)};
}

Image SpriteMaker::frame(const Picture& picture, std::size_t index, Size size, const Finish& finish) {
    size = limited(size);
    const Image& source = (*picture.frames)[index];
    Image& known = scaled_[{picture.frames, index, size.width, size.height, picture.halved}];
    if (known.empty()) known = picture.halved ? scaledInHalves(source, size) : scaled(source, size);
    Image image = picture.builtIn() ? withHue(known, picture.hue) : known;
    return finish ? finish(std::move(image)) : image;
}

Animation SpriteMaker::animation(const Picture& picture, Size size, double frameMs, const Finish& finish) {
    if (!picture) return {};
    const std::int64_t budget = kPlayfieldsPerAnimation * Rect::of(playfield_).area();
    const auto affordable = static_cast<std::size_t>(1 + budget / Rect::of(limited(size)).area());
    const std::size_t count = std::min(picture.frames->size(), affordable);
    std::vector<Sprite> frames;
    frames.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        frames.emplace_back(frame(picture, i * picture.frames->size() / count, size, finish));
    return {std::move(frames),
            frameMs * static_cast<double>(picture.framesDrawn) / static_cast<double>(count)};
}

Sprite SpriteMaker::sprite(const Picture& picture, Size size, const Finish& finish) {
    return picture ? Sprite(frame(picture, 0, size, finish)) : Sprite();
}

Size sizeAt(const Picture& picture, double unit) {
    return {roundToInt(picture.unitsWide() * unit), roundToInt(picture.unitsTall() * unit)};
}

Image asAddedLight(Image image) {
    return withEachPixel(std::move(image), [](Color pixel) { return pixel.faded(0); });
}

Image brightened(Image image) {
    return withEachPixel(std::move(image), [](Color pixel) {
        const auto lift = [&](int channel) { return std::min(channel * 7 / 4, pixel.alpha()); };
        return Color::of(lift(pixel.red()), lift(pixel.green()), lift(pixel.blue()), pixel.alpha());
    });
}

Image dyed(Image image, Color color) {
    Image grey = withEachPixel(std::move(image), [](Color pixel) {
        const int lightness = std::max({pixel.red(), pixel.green(), pixel.blue()});
        return Color::of(lightness, lightness, lightness, pixel.alpha());
    });
    return tinted(std::move(grey), color);
}

}  // namespace koolkey
