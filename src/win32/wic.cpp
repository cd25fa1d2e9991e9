#include "win32/wic.h"

#include <vector>

#include "base/picture_size.h"
#include "win32/com.h"
#include "win32/handles.h"

#include <wincodec.h>

namespace koolkey {
namespace {

constexpr std::uint64_t kMostPicturePixels = 100'000'000;

// Calls `create` with the address that COM fills in, and gives what arrives to `owner`.
template <class Owner, class Create>
bool createInto(Owner& owner, Create create) {
    typename Owner::pointer created = nullptr;
    if (FAILED(create(&created))) return false;
    owner.reset(created);
    return true;
}

// Version 1 of the factory, whichever the SDK would choose: it has all that is used here.
bool createImagingFactory(UniqueCom<IWICImagingFactory>& factory) {
    constexpr CLSID kFactory{0xCACAF262, 0x9370, 0x4615, {0xA1, 0x3B, 0x9F, 0x55, 0x39, 0xDA, 0x4C, 0x0A}};
    factory = createCom<IWICImagingFactory>(kFactory, IID_IWICImagingFactory);
    return factory != nullptr;
}

Error unreadablePicture() {
    return {"This picture is damaged, or in a format that Windows cannot read."};
}

Error oversizedPicture() {
    return {"This picture has more than 100 megapixels."};
}

class WicReader final : public PictureReader {
public:
    explicit WicReader(std::string file) : file_(std::move(file)) {}

    Status start() {
        if (declaredPixelCount(file_) > kMostPicturePixels) return oversizedPicture();
        if (file_.empty() || !openFrame() || width_ == 0 || height_ == 0) return unreadablePicture();
        if (std::uint64_t{width_} * height_ > kMostPicturePixels) return oversizedPicture();
        const bool converts = createInto(pixels_, [&](auto out) {
            return WICConvertBitmapSource(GUID_WICPixelFormat32bppPBGRA, frame_.get(), out);
        });
        return converts ? Status{} : unreadablePicture();
    }

    int width() const override { return static_cast<int>(width_); }
    int height() const override { return static_cast<int>(height_); }

    Status readRows(int firstRow, std::span<std::uint32_t> pixels) override {
        const WICRect rows{0, firstRow, width(), static_cast<int>(pixels.size() / width_)};
        const HRESULT copied = pixels_->CopyPixels(&rows, width_ * 4, static_cast<UINT>(pixels.size_bytes()),
                                                   reinterpret_cast<BYTE*>(pixels.data()));
        return SUCCEEDED(copied) ? Status{} : unreadablePicture();
    }

private:
    bool openFrame() {
        return createImagingFactory(factory_) &&
               createInto(stream_, [&](auto out) { return factory_->CreateStream(out); }) &&
               SUCCEEDED(stream_->InitializeFromMemory(reinterpret_cast<BYTE*>(file_.data()),
                                                       static_cast<DWORD>(file_.size()))) &&
               createInto(decoder_,
                          [&](auto out) {
                              return factory_->CreateDecoderFromStream(stream_.get(), nullptr,
                                                                       WICDecodeMetadataCacheOnDemand, out);
                          }) &&
               createInto(frame_, [&](auto out) { return decoder_->GetFrame(0, out); }) &&
               SUCCEEDED(frame_->GetSize(&width_, &height_));
    }

    ScopedCom com_;
    std::string file_;
    UniqueCom<IWICImagingFactory> factory_;
    UniqueCom<IWICStream> stream_;
    UniqueCom<IWICBitmapDecoder> decoder_;
    UniqueCom<IWICBitmapFrameDecode> frame_;
    UniqueCom<IWICBitmapSource> pixels_;
    UINT width_ = 0;
    UINT height_ = 0;
};

bool writePngTo(IStream* stream, std::vector<BYTE>& bgr, UINT width, UINT height) {
    UniqueCom<IWICImagingFactory> factory;
    UniqueCom<IWICBitmapEncoder> encoder;
    UniqueCom<IWICBitmapFrameEncode> frame;
    WICPixelFormatGUID format = GUID_WICPixelFormat24bppBGR;
    return createImagingFactory(factory) &&
           createInto(
               encoder,
               [&](auto out) { return factory->CreateEncoder(GUID_ContainerFormatPng, nullptr, out); }) &&
           SUCCEEDED(encoder->Initialize(stream, WICBitmapEncoderNoCache)) &&
           createInto(frame, [&](auto out) { return encoder->CreateNewFrame(out, nullptr); }) &&
           SUCCEEDED(frame->Initialize(nullptr)) && SUCCEEDED(frame->SetSize(width, height)) &&
           SUCCEEDED(frame->SetPixelFormat(&format)) && format == GUID_WICPixelFormat24bppBGR &&
           SUCCEEDED(frame->WritePixels(height, width * 3, static_cast<UINT>(bgr.size()), bgr.data())) &&
           SUCCEEDED(frame->Commit()) && SUCCEEDED(encoder->Commit());
}

}  // namespace

Result<std::unique_ptr<PictureReader>> openWithWic(std::string file) {
    auto reader = std::make_unique<WicReader>(std::move(file));
    if (const Status started = reader->start(); !started) return started.error();
    return reader;
}

Result<std::string> encodePngWithWic(const Image& image) {
    const std::span pixels(image.row(0), image.row(image.height()));
    std::vector<BYTE> bgr;
    bgr.reserve(pixels.size() * 3);
    for (const std::uint32_t pixel : pixels) {
        for (const int shift : {0, 8, 16}) bgr.push_back(static_cast<BYTE>(pixel >> shift));
    }
    const Error failed{"Windows could not encode the picture."};
    const ScopedCom com;
    UniqueCom<IStream> stream;
    STATSTG facts{};
    if (!createInto(stream, [](auto out) { return CreateStreamOnHGlobal(nullptr, TRUE, out); }) ||
        !writePngTo(stream.get(), bgr, image.width(), image.height()) ||
        FAILED(stream->Stat(&facts, STATFLAG_NONAME)) || FAILED(stream->Seek({}, STREAM_SEEK_SET, nullptr))) {
        return failed;
    }
    std::string file(facts.cbSize.LowPart, '\0');
    ULONG read = 0;
    if (FAILED(stream->Read(file.data(), facts.cbSize.LowPart, &read)) || read != file.size()) return failed;
    return file;
}

}  // namespace koolkey
