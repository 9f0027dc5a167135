#pragma once

#include <gtest/gtest.h>

#include "codecs/specimens/files.h"
#include "pixwind/error.h"

namespace pixwind::codecs::specimens {

using Samples = std::vector<double>;
using Texts = std::vector<std::string>;

constexpr SampleType kU8 = SampleType::U8;
constexpr SampleType kU16 = SampleType::U16;
constexpr SampleType kF32 = SampleType::F32;

/// Whether `work` throws an Error with this code, whose message holds `words`.
testing::AssertionResult fails(ErrorCode code, std::string_view words,
                               const std::function<void()>& work);

/// Whether decoding `file` is refused for being damaged or unsupported, in these words.
testing::AssertionResult refused(const Bytes& file, std::string_view words);

/// Whether two pictures have the same pixels in `part`, whose sides are at whole bytes.
testing::AssertionResult same_within(const Picture& got, const Picture& want, const Rect& part);

/// Settings whose warnings go into `warnings`.
FileSettings collecting(Texts& warnings);

FileSettings defining(std::string_view key, std::string_view value);

Bytes first_bytes(const Bytes& file, std::size_t count);

/// The position of `text` in the file, or npos.
std::size_t find_in(const Bytes& file, std::string_view text);

}  // namespace pixwind::codecs::specimens
