#pragma once

#include <string>
#include <vector>

#include "command_line.h"
#include "pixwind/description.h"
#include "pixwind/device.h"
#include "pixwind/report.h"

/// The output of `devices`, of `identify --json` and of --explain.
namespace pixwind::cli {

std::string format_devices(const std::vector<DeviceInfo>& devices, Style style);
std::string descriptions_as_json(const std::vector<Description>& descriptions);
std::string format_report(const Report& report, Style style);

}  // namespace pixwind::cli
