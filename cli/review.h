#pragma once

#include <string>
#include <vector>

#include "pixwind/findings.h"

/// What `--findings` and `--review` write about cleaned pages.
namespace pixwind::cli {

/// The setting that makes the pictures which review_as_html() shows.
constexpr const char* kReviewSetting = "-define clean:preview=560";

/// One file that shows each page before and after, the doubtful ones first.
std::string review_as_html(std::vector<PageFindings> pages);

}  // namespace pixwind::cli
