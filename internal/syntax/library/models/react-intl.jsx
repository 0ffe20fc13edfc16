// The package's functions are in Go.
import { useIntl } from "react-intl";

export const FormattedMessage = ({ id, defaultMessage, values, children }) =>
  children === undefined ? useIntl().formatMessage({ id, defaultMessage }, values) : unknown;
