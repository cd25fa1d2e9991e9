#pragma once

#include <cstdint>

// These are the SSE2 loops under all drawing. Pixels and colours are premultiplied, and a pixel's result
// never depends on its place in the row. Sums saturate, so a colour without alpha adds light.
namespace koolkey {

void copyRow(std::uint32_t* to, const std::uint32_t* from, int count);
// Copies the pixels as they look on black, under the colour.
void copyRowUnder(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t color);
// Moves each pixel toward its goal, keeping `kept` parts in 255 of what it was.
void fadeRowToward(std::uint32_t* pixels, const std::uint32_t* goal, int count, std::uint8_t kept);
// Fetches as many pixels at `next` into the cache meanwhile, which halves the time of a large fill.
void fillRow(std::uint32_t* to, int count, std::uint32_t color, const std::uint32_t* next = nullptr);
void fillRowMasked(std::uint32_t* to, const std::uint8_t* coverage, int count, std::uint32_t color);
void blendRow(std::uint32_t* to, const std::uint32_t* from, int count);
// Works as blendRow does, where the pixels from `opaqueBegin` up to `opaqueEnd` can be copied.
void blendRowAround(std::uint32_t* to, const std::uint32_t* from, int count, int opaqueBegin, int opaqueEnd);
void blendRowTinted(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t tint);
// Works as blendRowTinted does, for pixels that all lack alpha.
void addRowTinted(std::uint32_t* to, const std::uint32_t* from, int count, std::uint32_t tint);
void tintRow(std::uint32_t* pixels, int count, std::uint32_t tint);

}  // namespace koolkey
