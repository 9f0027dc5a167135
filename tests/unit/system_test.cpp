#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "platform/control_group.h"
#include "platform/system.h"

namespace pixwind::system {
namespace {

ControlGroupLimits limits_with(std::initializer_list<std::pair<const char*, const char*>> files) {
  const std::filesystem::path root =
      ::testing::TempDir() + "groups-" + std::to_string(process_id());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const ControlGroupLimits limits = read_control_group_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST(ControlGroups, TheTightestAncestorDecides) {
  const ControlGroupLimits limits = limits_with({{"proc/self/cgroup", "0::/a/b/c\n"},
                                                 {"sys/fs/cgroup/a/b/c/cpu.max", "max 100000\n"},
                                                 {"sys/fs/cgroup/a/b/cpu.max", "75000 50000\n"},
                                                 {"sys/fs/cgroup/a/cpu.max", "800000 100000\n"},
                                                 {"sys/fs/cgroup/a/memory.max", "max\n"},
                                                 {"sys/fs/cgroup/memory.max", "5000000\n"}});
  EXPECT_EQ(limits.cores, 1.5);
  EXPECT_EQ(limits.memory_bytes, 5e6);
}

TEST(ControlGroups, VersionOneInAContainer) {
  const ControlGroupLimits limits = limits_with(
      {{"proc/self/cgroup", "5:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n2:cpuset:/\n"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n"},
       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1024\n"}});
  EXPECT_EQ(limits.cores, 3);
  EXPECT_EQ(limits.memory_bytes, 1024);
}

TEST(ControlGroups, NoneMeansNoLimit) {
  EXPECT_GT(limits_with({}).cores, 1e9);
  EXPECT_GT(limits_with({{"proc/self/cgroup", "junk\n1:cpu:/\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"}})
                .cores,
            1e9);
}

}  // namespace
}  // namespace pixwind::system
