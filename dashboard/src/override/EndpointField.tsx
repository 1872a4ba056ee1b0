import { dependencyPrefix } from '../circuit/matching';
import { Button } from '../ui/Button';
import { TextField } from '../ui/fields';

interface Props {
  /** The endpoint that the user started from. */
  exact: string;
  name: string;
  value: string;
  complaint?: string;
  onChange: (value: string) => void;
}

export function EndpointField({ exact, ...field }: Props) {
  const prefix = dependencyPrefix(exact);
  const offer = field.value === exact ? prefix : exact;
  return (
    <div className="with-offer">
      <TextField label="Endpoint" help="An exact name, or a prefix ending in *." required {...field} />
      <Button kind="small" onClick={() => field.onChange(offer)}>
        Use {offer}
      </Button>
    </div>
  );
}
