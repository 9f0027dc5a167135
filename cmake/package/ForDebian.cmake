# CPack runs this on the staged files, to put them as Debian has them.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(project ${CMAKE_CURRENT_LIST_DIR}/../..)

execute_process(COMMAND gzip -9n ${share}/man/man1/pixwind.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

execute_process(COMMAND ${project}/scripts/notices.sh OUTPUT_VARIABLE notices
                COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/doc/pixwind/LICENSE ${share}/doc/pixwind/copyright)
file(APPEND ${share}/doc/pixwind/copyright "\n${notices}")
