package dev.unbunch.project;

import dev.unbunch.project.asset.ObjectPath;
import dev.unbunch.project.asset.Redirector;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Leads from the name under which an asset saved a type to the name that the type has now. */
final class Redirects {
    private static final int MAX_STEPS = 32;
    private static final Pattern LINE =
            Pattern.compile("\\s*[+.]?(?:Active)?(Class|Struct|Enum|Package)Redirects\\s*=(.*)");
    private static final Pattern OLD = Pattern.compile("\\bOld(?:Class|Struct)?Name\\s*=\\s*\"?([^\",)]+)");
    private static final Pattern NEW = Pattern.compile("\\bNew(?:Class|Struct)?Name\\s*=\\s*\"?([^\",)]+)");

    /** Either side is a path, or a bare name. */
    private final Map<String, String> types = new HashMap<>();

    private final Map<String, String> packages = new HashMap<>();

    /** Takes those of an ini file. */
    void add(String config) {
        for (String text : config.lines().toList()) {
            Matcher line = LINE.matcher(text);
            if (line.matches()) {
                Matcher from = OLD.matcher(line.group(2));
                Matcher to = NEW.matcher(line.group(2));
                if (from.find() && to.find()) {
                    (line.group(1).equals("Package") ? packages : types)
                            .put(from.group(1).strip(), to.group(1).strip());
                }
            }
        }
    }

    void add(Redirector redirector) {
        types.put(redirector.from().toString(), redirector.to().toString());
    }

    ObjectPath follow(ObjectPath saved) {
        ObjectPath path = saved;
        for (int step = 0; step < MAX_STEPS; step++) {
            String target = types.getOrDefault(path.toString(), types.get(path.name()));
            int dot = target == null ? -1 : target.lastIndexOf('.');
            ObjectPath next = target == null
                    ? new ObjectPath(packages.getOrDefault(path.packageName(), path.packageName()), path.name())
                    : new ObjectPath(
                            dot < 0 ? path.packageName() : target.substring(0, dot), target.substring(dot + 1));
            if (next.equals(path)) {
                break;
            }
            path = next;
        }
        return path;
    }
}
