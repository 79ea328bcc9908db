/** The observer: datagrams in, session events out. Start with {@link dev.unbunch.session.SessionDecoder}. */
@NullMarked
package dev.unbunch.session;

import org.jspecify.annotations.NullMarked;
