#pragma once

#include <string>
#include <vector>

#include "command_line.h"
#include "pixwind/device.h"
#include "pixwind/report.h"

/// The output of `pixwind devices` and of --explain.
namespace pixwind::cli {

std::string format_devices(const std::vector<DeviceInfo>& devices, Style style);
std::string format_report(const Report& report, Style style);

}  // namespace pixwind::cli
