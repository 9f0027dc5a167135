#pragma once

#include "ops/describe/description.h"
#include "ops/describe/statistics.h"

/// All that is known of a picture, in the two forms that programs parse.
namespace pixwind::ops {

/// What `identify -verbose` prints.
std::string verbose_description(const Subject& subject);

/// The picture's object in the array of `json:`.
std::string json_description(const Subject& subject);

/// The texts that a picture has by name: its comment, EXIF fields, what `-set` gave it, and so on.
std::map<std::string, std::string> named_texts(const Subject& subject);

}  // namespace pixwind::ops
