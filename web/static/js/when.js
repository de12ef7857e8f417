const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** An ISO 8601 time, as this computer writes dates. */
export const when = (time) => FORMAT.format(new Date(time));
