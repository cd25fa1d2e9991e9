#!/usr/bin/env bash
# Writes the samples in wav/, mp3/, vorbis/, flac/, tags/ and mp4/. Needs ffmpeg, flac and lame.
set -euo pipefail
cd "$(dirname "$0")"

# tones SECONDS RATE ARGUMENT...: 440 Hz on the left and 660 Hz on the right, at half of full scale.
tones() {
    ffmpeg -nostdin -v error -y -f lavfi -i "aevalsrc=0.5*sin(2*PI*440*t)|0.5*sin(2*PI*660*t):d=$1:s=$2" \
        -bitexact "${@:3}"
}

for codec in pcm_u8 pcm_s24le pcm_f32le pcm_mulaw; do
    tones 0.005 8000 -c:a "$codec" "wav/$codec.wav"
done
tones 0.005 8000 -ac 6 wav/surround.wav
for codec in adpcm_ms adpcm_ima_wav; do
    tones 0.3 8000 -c:a "$codec" "wav/$codec.wav"
done

tones 0.5 44100 -f wav - | lame --quiet -V 6 - mp3/tones.mp3
tones 0.3 16000 -ac 1 -b:a 16k mp3/mpeg2.mp3

tones 2 22050 -c:a libvorbis -q:a 3 -page_duration 100000 vorbis/tones.ogg
PYTHONPATH=../checks python3 -B -c '
from vorbis_writer import stream
for floor in (0, 1):
    with open(f"vorbis/floor{floor}.ogg", "wb") as file:
        file.write(stream(2, 2, floor, floor + 1))'

tones 0.3 8000 -f s16le - | flac --silent --force --no-padding --no-seektable --blocksize=576 --force-raw-format \
    --endian=little --sign=signed --channels=2 --bps=16 --sample-rate=8000 -o flac/tones.flac -
tones 0.02 8000 -ac 1 -c:a flac -sample_fmt s32 -lpc_type fixed -frame_size 32 -metadata_header_padding 0 \
    -f flac - >flac/piped.flac

names=(-metadata "title=봄날 ♪" -metadata artist=Björk)
cover=(-i picture_header/small.jpg -map 0 -map 1 -c:v copy -disposition:v attached_pic)
for version in 3 4; do
    tones 0.01 8000 "${cover[@]}" "${names[@]}" -id3v2_version $version "tags/v$version.mp3"
done
tones 0.01 8000 "${names[@]}" tags/song.wav
tones 0.01 8000 "${cover[@]}" "${names[@]}" -metadata_header_padding 0 tags/song.flac
picture=$(python3 -c '
import base64, struct
jpeg = open("picture_header/small.jpg", "rb").read()
print(base64.b64encode(struct.pack(">II10s20xI", 3, 10, b"image/jpeg", len(jpeg)) + jpeg).decode())')
tones 0.01 8000 "${names[@]}" -metadata "METADATA_BLOCK_PICTURE=$picture" tags/song.ogg

mkdir -p mp4
tones 0.1 8000 "${cover[@]}" "${names[@]}" -c:a aac mp4/song.m4a
tones 0.05 8000 "${names[@]}" -c:a libopus tags/song.opus
tones 0.05 8000 "${names[@]}" -c:a wmav2 -b:a 24k tags/song.wma
