# CPack runs this on the finished package. It has counted each link as the file that the link names,
# which makes Installed-Size several times too large.

set(root ${CPACK_TOPLEVEL_DIRECTORY}/unpacked)
file(REMOVE_RECURSE ${root})
execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${root} COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND du --summarize --apparent-size --block-size=1K ${root}/usr
                OUTPUT_VARIABLE usage COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" kibibytes "${usage}")
file(READ ${root}/DEBIAN/control control)
string(REGEX REPLACE "Installed-Size: [0-9]+" "Installed-Size: ${kibibytes}" control "${control}")
file(WRITE ${root}/DEBIAN/control "${control}")

execute_process(COMMAND dpkg-deb --root-owner-group --build ${root} ${CPACK_PACKAGE_FILES}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
