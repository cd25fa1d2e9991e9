#include "win32/media_foundation.h"

// The other headers of Media Foundation need these, in this order.
// clang-format off
#include <windows.h>
#include <mfapi.h>
#include <mfidl.h>
#include <mfreadwrite.h>
// clang-format on

#include <atomic>
#include <cmath>
#include <cstring>
#include <mutex>

#include "win32/com.h"

namespace koolkey {
namespace {

constexpr double kMediaTicksPerSecond = 1e7;
constexpr auto kFirstSoundTrack = static_cast<DWORD>(MF_SOURCE_READER_FIRST_AUDIO_STREAM);

struct MediaFunctions {
    HRESULT(WINAPI* createType)(IMFMediaType**) = nullptr;
    HRESULT(WINAPI* createByteStream)(IStream*, IMFByteStream**) = nullptr;
    HRESULT(WINAPI* createReader)(IMFByteStream*, IMFAttributes*, IMFSourceReader**) = nullptr;
};

template <class Function>
bool findMediaFunction(const wchar_t* library, const char* name, Function*& function) {
    // The library stays until the process ends.
    const HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (module)
        function = reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)));
    return function != nullptr;
}

std::optional<MediaFunctions> startMediaFoundation() {
    MediaFunctions media;
    HRESULT(WINAPI * start)(ULONG, DWORD) = nullptr;
    CO_MTA_USAGE_COOKIE cookie = nullptr;
    // A decoder passes from thread to thread. With this, COM works on all of them for good.
    // MFShutdown is left to the end of the process: a decoder that is stuck on a dead drive may outlive the
    // game.
    const bool started =
        findMediaFunction(L"mfplat.dll", "MFStartup", start) &&
        findMediaFunction(L"mfplat.dll", "MFCreateMediaType", media.createType) &&
        findMediaFunction(L"mfplat.dll", "MFCreateMFByteStreamOnStream", media.createByteStream) &&
        findMediaFunction(L"mfreadwrite.dll", "MFCreateSourceReaderFromByteStream", media.createReader) &&
        SUCCEEDED(CoIncrementMTAUsage(&cookie)) && SUCCEEDED(start(MF_VERSION, MFSTARTUP_LITE));
    return started ? std::optional(media) : std::nullopt;
}

// Media Foundation reads it on threads of its own, and may keep it for a while after the reader has gone.
class MediaFileStream final : public IStream {
public:
    explicit MediaFileStream(std::shared_ptr<ByteSource> file)
        : file_(std::move(file)), size_(file_->size()) {}

    void close() {
        const std::scoped_lock lock(mutex_);
        file_.reset();
    }

    STDMETHODIMP QueryInterface(REFIID id, void** object) override {
        const bool known = id == IID_IUnknown || id == IID_ISequentialStream || id == IID_IStream;
        *object = known ? this : nullptr;
        if (known) AddRef();
        return known ? S_OK : E_NOINTERFACE;
    }
    STDMETHODIMP_(ULONG) AddRef() override { return ++references_; }
    STDMETHODIMP_(ULONG) Release() override {
        const ULONG left = --references_;
        if (left == 0) delete this;
        return left;
    }

    STDMETHODIMP Read(void* into, ULONG wanted, ULONG* got) override {
        const std::scoped_lock lock(mutex_);
        const std::size_t count = file_ ? file_->readAt(position_, {static_cast<char*>(into), wanted}) : 0;
        position_ += count;
        if (got) *got = static_cast<ULONG>(count);
        return file_ ? S_OK : STG_E_REVERTED;
    }
    STDMETHODIMP Seek(LARGE_INTEGER move, DWORD origin, ULARGE_INTEGER* reached) override {
        const std::scoped_lock lock(mutex_);
        const std::uint64_t from =
            origin == STREAM_SEEK_END ? size_ : (origin == STREAM_SEEK_CUR ? position_ : 0);
        const std::uint64_t to = from + static_cast<std::uint64_t>(move.QuadPart);
        if (static_cast<std::int64_t>(to) < 0) return STG_E_INVALIDFUNCTION;
        position_ = to;
        if (reached) reached->QuadPart = to;
        return S_OK;
    }
    STDMETHODIMP Stat(STATSTG* facts, DWORD /*flags*/) override {
        *facts = {};
        facts->type = STGTY_STREAM;
        facts->cbSize.QuadPart = size_;
        return S_OK;
    }

    STDMETHODIMP Write(const void*, ULONG, ULONG*) override { return STG_E_ACCESSDENIED; }
    STDMETHODIMP SetSize(ULARGE_INTEGER) override { return STG_E_ACCESSDENIED; }
    STDMETHODIMP CopyTo(IStream*, ULARGE_INTEGER, ULARGE_INTEGER*, ULARGE_INTEGER*) override {
        return E_NOTIMPL;
    }
    STDMETHODIMP Commit(DWORD) override { return S_OK; }
    STDMETHODIMP Revert() override { return S_OK; }
    STDMETHODIMP LockRegion(ULARGE_INTEGER, ULARGE_INTEGER, DWORD) override { return STG_E_INVALIDFUNCTION; }
    STDMETHODIMP UnlockRegion(ULARGE_INTEGER, ULARGE_INTEGER, DWORD) override {
        return STG_E_INVALIDFUNCTION;
    }
    STDMETHODIMP Clone(IStream**) override { return E_NOTIMPL; }

private:
    std::atomic<ULONG> references_ = 0;
    std::mutex mutex_;
    std::shared_ptr<ByteSource> file_;
    std::uint64_t size_;
    std::uint64_t position_ = 0;
};

class SourceReaderStream final : public MediaStream {
public:
    explicit SourceReaderStream(std::shared_ptr<ByteSource> file)
        : file_(new MediaFileStream(std::move(file))) {}
    ~SourceReaderStream() override {
        reader_.Reset();
        file_->close();
    }
    SourceReaderStream(const SourceReaderStream&) = delete;
    SourceReaderStream& operator=(const SourceReaderStream&) = delete;

    bool open(const MediaFunctions& media) {
        ComPtr<IMFByteStream> bytes;
        ComPtr<IMFMediaType> pcm;
        return SUCCEEDED(media.createByteStream(file_.Get(), &bytes)) &&
               SUCCEEDED(media.createReader(bytes.Get(), nullptr, &reader_)) &&
               SUCCEEDED(
                   reader_->SetStreamSelection(static_cast<DWORD>(MF_SOURCE_READER_ALL_STREAMS), FALSE)) &&
               SUCCEEDED(reader_->SetStreamSelection(kFirstSoundTrack, TRUE)) &&
               SUCCEEDED(media.createType(&pcm)) &&
               SUCCEEDED(pcm->SetGUID(MF_MT_MAJOR_TYPE, MFMediaType_Audio)) &&
               SUCCEEDED(pcm->SetGUID(MF_MT_SUBTYPE, MFAudioFormat_PCM)) &&
               SUCCEEDED(pcm->SetUINT32(MF_MT_AUDIO_BITS_PER_SAMPLE, 16)) &&
               SUCCEEDED(reader_->SetCurrentMediaType(kFirstSoundTrack, nullptr, pcm.Get()));
    }

    double seconds() const override {
        PROPVARIANT duration{};
        const HRESULT found = reader_->GetPresentationAttribute(
            static_cast<DWORD>(MF_SOURCE_READER_MEDIASOURCE), MF_PD_DURATION, &duration);
        return SUCCEEDED(found) ? static_cast<double>(duration.uhVal.QuadPart) / kMediaTicksPerSecond : 0;
    }

    bool seek(double seconds) override {
        PROPVARIANT position{};
        position.vt = VT_I8;
        position.hVal.QuadPart = std::llround(seconds * kMediaTicksPerSecond);
        // After an error, the reader must not be called again.
        return !failed_ && SUCCEEDED(reader_->SetCurrentPosition(GUID_NULL, position));
    }

    std::optional<MediaBlock> read() override {
        DWORD flags = 0;
        LONGLONG ticks = 0;
        ComPtr<IMFSample> sample;
        failed_ = failed_ ||
                  FAILED(reader_->ReadSample(kFirstSoundTrack, 0, nullptr, &flags, &ticks, &sample)) ||
                  (flags & MF_SOURCE_READERF_ERROR) != 0;
        if (failed_ || (!sample && (flags & MF_SOURCE_READERF_ENDOFSTREAM) != 0)) return std::nullopt;
        MediaBlock block{.seconds = static_cast<double>(ticks) / kMediaTicksPerSecond};
        failed_ = sample && !(describe(block) && copy(*sample.Get(), block));
        return failed_ ? std::nullopt : std::optional(std::move(block));
    }

    bool failed() const override { return failed_; }

private:
    // The format may change with any block, as HE-AAC's does with the first.
    bool describe(MediaBlock& block) const {
        ComPtr<IMFMediaType> type;
        if (FAILED(reader_->GetCurrentMediaType(kFirstSoundTrack, &type))) return false;
        const auto number = [&type](const GUID& key) {
            UINT32 value = 0;
            return SUCCEEDED(type->GetUINT32(key, &value)) ? static_cast<int>(value) : 0;
        };
        block.sampleRate = number(MF_MT_AUDIO_SAMPLES_PER_SECOND);
        block.channels = number(MF_MT_AUDIO_NUM_CHANNELS);
        return number(MF_MT_AUDIO_BITS_PER_SAMPLE) == 16;
    }

    static bool copy(IMFSample& sample, MediaBlock& block) {
        ComPtr<IMFMediaBuffer> buffer;
        BYTE* bytes = nullptr;
        DWORD size = 0;
        if (FAILED(sample.ConvertToContiguousBuffer(&buffer)) || FAILED(buffer->Lock(&bytes, nullptr, &size)))
            return false;
        block.samples.resize(size / sizeof(std::int16_t));
        if (!block.samples.empty())
            std::memcpy(block.samples.data(), bytes, block.samples.size() * sizeof(std::int16_t));
        return SUCCEEDED(buffer->Unlock());
    }

    ComPtr<MediaFileStream> file_;
    ComPtr<IMFSourceReader> reader_;
    bool failed_ = false;
};

}  // namespace

Result<std::unique_ptr<MediaStream>> openWithMediaFoundation(std::shared_ptr<ByteSource> file) {
    static const std::optional<MediaFunctions> media = startMediaFoundation();
    if (!media) return Error{};
    auto stream = std::make_unique<SourceReaderStream>(std::move(file));
    return stream->open(*media) ? std::unique_ptr<MediaStream>(std::move(stream)) : nullptr;
}

}  // namespace koolkey
