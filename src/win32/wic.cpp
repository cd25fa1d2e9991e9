#include "win32/windows_graphics.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/picture_size.h"
#include "win32/com.h"

#include <wincodec.h>

namespace koolkey {
namespace {

constexpr std::uint64_t kMostPicturePixels = 100'000'000;
constexpr const char* kOversizedPicture = "picture.too_large";
constexpr const char* kUnreadablePicture = "picture.unreadable";

// Version 1 of the factory, whichever the SDK would choose: it has all that is used here.
bool createImagingFactory(ComPtr<IWICImagingFactory>& factory) {
    constexpr CLSID kFactory{0xCACAF262, 0x9370, 0x4615, {0xA1, 0x3B, 0x9F, 0x55, 0x39, 0xDA, 0x4C, 0x0A}};
    return SUCCEEDED(
        CoCreateInstance(kFactory, nullptr, CLSCTX_INPROC_SERVER, IID_IWICImagingFactory, &factory));
}

class WicReader final : public PictureReader {
public:
    explicit WicReader(std::string file) : file_(std::move(file)) {}

    Status start() {
        if (declaredPixelCount(file_) > kMostPicturePixels) return Error{msg(kOversizedPicture)};
        if (file_.empty() || !openFrame() || width_ == 0 || height_ == 0)
            return Error{msg(kUnreadablePicture)};
        if (std::uint64_t{width_} * height_ > kMostPicturePixels) return Error{msg(kOversizedPicture)};
        const HRESULT converted =
            WICConvertBitmapSource(GUID_WICPixelFormat32bppPBGRA, frame_.Get(), &pixels_);
        return SUCCEEDED(converted) ? Status{} : Error{msg(kUnreadablePicture)};
    }

    int width() const override { return static_cast<int>(width_); }
    int height() const override { return static_cast<int>(height_); }

    // A scaler that comes straight after the frame leaves the work to the codec. Windows' JPEG codec then
    // decodes at a half, a quarter or an eighth.
    void shrinkToward(Size least) override {
        // It is IWICBitmapSourceTransform, which MinGW's headers lack.
        constexpr IID kCodecThatScales{
            0x3B16811B, 0x6A43, 0x4EC9, {0xB7, 0x13, 0x3D, 0x5A, 0x0C, 0x13, 0xB9, 0x40}};
        const int spare = std::min(width() / std::max(least.width, 1), height() / std::max(least.height, 1));
        const UINT factor = std::bit_floor(static_cast<UINT>(std::clamp(spare, 1, 8)));
        const UINT across = (width_ + factor - 1) / factor;
        const UINT down = (height_ + factor - 1) / factor;
        ComPtr<IUnknown> codec;
        ComPtr<IWICBitmapScaler> scaler;
        ComPtr<IWICBitmapSource> scaled;
        if (factor == 1 ||
            FAILED(
                frame_->QueryInterface(kCodecThatScales, reinterpret_cast<void**>(codec.GetAddressOf()))) ||
            FAILED(factory_->CreateBitmapScaler(&scaler)) ||
            FAILED(scaler->Initialize(frame_.Get(), across, down, WICBitmapInterpolationModeFant)) ||
            FAILED(WICConvertBitmapSource(GUID_WICPixelFormat32bppPBGRA, scaler.Get(), &scaled)))
            return;
        pixels_ = std::move(scaled);
        width_ = across;
        height_ = down;
    }

    Status readRows(int firstRow, std::span<std::uint32_t> pixels) override {
        const WICRect rows{0, firstRow, width(), static_cast<int>(pixels.size() / width_)};
        const HRESULT copied = pixels_->CopyPixels(&rows, width_ * 4, static_cast<UINT>(pixels.size_bytes()),
                                                   reinterpret_cast<BYTE*>(pixels.data()));
        return SUCCEEDED(copied) ? Status{} : Error{msg(kUnreadablePicture)};
    }

private:
    bool openFrame() {
        return createImagingFactory(factory_) && SUCCEEDED(factory_->CreateStream(&stream_)) &&
               SUCCEEDED(stream_->InitializeFromMemory(reinterpret_cast<BYTE*>(file_.data()),
                                                       static_cast<DWORD>(file_.size()))) &&
               SUCCEEDED(factory_->CreateDecoderFromStream(stream_.Get(), nullptr,
                                                           WICDecodeMetadataCacheOnDemand, &decoder_)) &&
               SUCCEEDED(decoder_->GetFrame(0, &frame_)) && SUCCEEDED(frame_->GetSize(&width_, &height_));
    }

    ScopedCom com_;
    std::string file_;
    ComPtr<IWICImagingFactory> factory_;
    ComPtr<IWICStream> stream_;
    ComPtr<IWICBitmapDecoder> decoder_;
    ComPtr<IWICBitmapFrameDecode> frame_;
    ComPtr<IWICBitmapSource> pixels_;
    UINT width_ = 0;
    UINT height_ = 0;
};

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
    const ScopedCom com;
    ComPtr<IStream> stream;
    ComPtr<IWICImagingFactory> factory;
    ComPtr<IWICBitmapEncoder> encoder;
    ComPtr<IWICBitmapFrameEncode> frame;
    WICPixelFormatGUID format = GUID_WICPixelFormat24bppBGR;
    STATSTG facts{};
    const bool encoded =
        SUCCEEDED(CreateStreamOnHGlobal(nullptr, TRUE, &stream)) && createImagingFactory(factory) &&
        SUCCEEDED(factory->CreateEncoder(GUID_ContainerFormatPng, nullptr, &encoder)) &&
        SUCCEEDED(encoder->Initialize(stream.Get(), WICBitmapEncoderNoCache)) &&
        SUCCEEDED(encoder->CreateNewFrame(&frame, nullptr)) && SUCCEEDED(frame->Initialize(nullptr)) &&
        SUCCEEDED(frame->SetSize(image.width(), image.height())) &&
        SUCCEEDED(frame->SetPixelFormat(&format)) && format == GUID_WICPixelFormat24bppBGR &&
        SUCCEEDED(frame->WritePixels(image.height(), image.width() * 3, static_cast<UINT>(bgr.size()),
                                     bgr.data())) &&
        SUCCEEDED(frame->Commit()) && SUCCEEDED(encoder->Commit()) &&
        SUCCEEDED(stream->Stat(&facts, STATFLAG_NONAME)) &&
        SUCCEEDED(stream->Seek({}, STREAM_SEEK_SET, nullptr));
    std::string file(facts.cbSize.LowPart, '\0');
    ULONG read = 0;
    if (!encoded || FAILED(stream->Read(file.data(), facts.cbSize.LowPart, &read)) || read != file.size())
        return Error{msg("picture.not_encoded")};
    return file;
}

}  // namespace koolkey
